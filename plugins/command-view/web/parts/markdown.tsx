import Parser from "markdown-to-jsx/react";
import { memo, type ReactNode } from "react";
import { Boundary } from "./boundary.tsx";

/** Past either, parsing could hold up the page, so the text is shown as it is. */
const MAX_LENGTH = 30_000;
const DEEP_NESTING = /^[ \t]*([>*+-][ \t]*){200}|[[(*_]{200}/m;

function SafeLink({ href = "", children }: { href?: string; children?: ReactNode }) {
  if (!/^https?:\/\//i.test(href)) return <span>{children}</span>;
  return (
    <a href={href} title={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

/** Fetching an image would tell its host that the text was read. */
const NoImage = ({ alt, src }: { alt?: string; src?: string }) => <span className="muted">[image: {alt || src}]</span>;

const OPTIONS = {
  disableParsingRawHTML: true,
  forceBlock: true,
  overrides: { a: SafeLink, img: NoImage },
  slugify: () => "",
};

/** Untrusted Markdown. HTML in it stays text. */
export const Markdown = memo(({ text }: { text: string }) => {
  const asItIs = () => <div className="prose verbatim">{text}</div>;
  if (text.length > MAX_LENGTH || DEEP_NESTING.test(text)) return asItIs();
  return (
    <Boundary fallback={asItIs}>
      <div className="prose">
        <Parser options={OPTIONS}>{text}</Parser>
      </div>
    </Boundary>
  );
});
