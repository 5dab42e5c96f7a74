import { useVirtualizer } from "@tanstack/react-virtual";
import { type CSSProperties, type ReactNode, type Ref, useEffect, useImperativeHandle, useRef, useState } from "react";
import { useKeys } from "../app/keys.ts";
import type { Items } from "../app/paging.ts";
import { Pending } from "./states.tsx";

export interface ListHandle {
  show(index: number, align?: "start" | "end"): void;
}

interface Props<Item> {
  items: Items<Item>;
  /** A first guess; rows are measured as they appear. */
  rowHeight: number;
  row(item: Item, index: number): ReactNode;
  label: string;
  className: string;
  style?: CSSProperties;
  /** Stays at the top. */
  head?: ReactNode;
  empty: ReactNode;
  /** The row that the keys move from, where the caller keeps it. */
  cursor?: number;
  onCursor?(index: number): void;
  onView?(first: number, last: number): void;
  ref?: Ref<ListHandle>;
}

/** A list of any length, of which only the rows in view are in the document. */
export function VirtualList<Item>({ items, rowHeight, head, ref, onView, ...props }: Props<Item>) {
  const scroller = useRef<HTMLElement>(null);
  const headHeight = scroller.current?.querySelector(".head")?.clientHeight ?? 0;
  const total = items.total ?? 0;
  const [ownCursor, setOwnCursor] = useState(-1);
  const cursor = props.cursor ?? ownCursor;
  const wantsFocus = useRef(false);
  const list = useVirtualizer({
    count: total,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 4,
    scrollMargin: headHeight,
    scrollPaddingStart: headHeight,
  });
  const { startIndex = 0, endIndex = 0 } = list.range ?? {};
  const rows = list.getVirtualItems();

  // Rows change in height as their pages come, so the way to a far one is found again once it is there.
  const sought = useRef<{ index: number; align: "start" | "end" | "auto" }>(undefined);
  function seek(index: number, align: "start" | "end" | "auto" = "start") {
    sought.current = items.at(index) ? undefined : { index, align };
    list.scrollToIndex(index, { align });
  }
  useImperativeHandle(ref, () => ({ show: seek }));
  useEffect(() => {
    if (list.range) items.need?.(startIndex, endIndex);
    onView?.(startIndex, endIndex);
    if (sought.current && items.at(sought.current.index)) seek(sought.current.index, sought.current.align);
    const row = wantsFocus.current && scroller.current?.querySelector<HTMLElement>(".row[aria-current]");
    if (!row || !items.at(cursor)) return;
    wantsFocus.current = false;
    (row.querySelector<HTMLElement>("a.main") ?? row).focus({ preventScroll: true });
  });

  function moveTo(wanted: number) {
    const index = Math.max(0, Math.min(total - 1, wanted));
    wantsFocus.current = true;
    (props.onCursor ?? setOwnCursor)(index);
    seek(index, "auto");
  }
  const inView = cursor >= startIndex - 1 && cursor <= endIndex + 1 && cursor >= 0;
  useKeys(
    {
      j: () => moveTo(inView ? cursor + 1 : startIndex),
      k: () => moveTo(inView ? cursor - 1 : endIndex),
      g: () => moveTo(0),
      G: () => moveTo(total - 1),
    },
    // Of two lists side by side, the one with the focus or else the first.
    () => (document.activeElement?.closest(".list") ?? document.querySelector(".list")) === scroller.current,
  );

  return (
    <section
      ref={scroller}
      className={`list ${props.className}`}
      style={props.style}
      aria-label={props.label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be within the keyboard's reach
      tabIndex={0}
    >
      {head && total > 0 && <div className="head">{head}</div>}
      {items.total === undefined || items.error ? <Pending error={items.error} /> : total === 0 && props.empty}
      <div className="rows" style={{ height: list.getTotalSize() }}>
        {rows.map(({ index, start, size }) => {
          const item = items.at(index);
          return (
            <div
              key={index}
              ref={list.measureElement}
              data-index={index}
              className="row"
              tabIndex={-1}
              aria-current={index === cursor || undefined}
              style={{ transform: `translateY(${start - headHeight}px)`, height: item ? undefined : size }}
            >
              {item && props.row(item, index)}
            </div>
          );
        })}
      </div>
    </section>
  );
}
