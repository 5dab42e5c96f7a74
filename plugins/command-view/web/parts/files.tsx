import { Link } from "wouter";
import { useApi } from "../app/api.ts";
import * as format from "../app/format.ts";
import { rawUrl, urlWith, useParams } from "../app/urls.ts";
import { Empty, Pending } from "./states.tsx";

export const Media = ({ kind, id }: { kind: string; id: string }) =>
  kind.startsWith("image") ? (
    <a href={rawUrl(id)} target="_blank" rel="noreferrer">
      <img className="media" src={rawUrl(id)} alt={format.lastPart(id)} />
    </a>
  ) : (
    // biome-ignore lint/a11y/useMediaCaption: a sandbox's sound comes with none
    <audio controls preload="none" src={rawUrl(id)} />
  );

/** One file. Whatever is not a picture or a sound is text here, HTML and SVG included. */
export function FileView({ id, name, live }: { id: string; name: string; live?: boolean }) {
  const { data, error } = useApi("file", { id }, { idleMs: live ? 1000 : undefined });
  return (
    <div className="file card">
      <div className="file-head">
        <span className="mono clip">{name}</span>
        <span className="muted">{format.bytes(data?.size)}</span>
        <a className="download" href={rawUrl(id)} download>
          Download
        </a>
      </div>
      <div className="file-body">
        {!data ? (
          <Pending error={error} />
        ) : data.mediaType ? (
          <Media kind={data.mediaType} id={id} />
        ) : data.text ? (
          <pre>{data.text}</pre>
        ) : (
          <Empty title={data.text === null ? "This is not text" : "The file is empty"} />
        )}
      </div>
    </div>
  );
}

interface Props {
  /** The folder that the paths are in. */
  id: string;
  /** A file with a null size is a link or a special file. */
  files: readonly { path: string; size?: number | null }[];
  /** The file to show if the address names none. */
  first?: string;
  truncated?: boolean;
  live?: boolean;
}

const folderOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);

export function FileBrowser({ id, files: given, first, truncated, live }: Props) {
  const files = given.toSorted(
    (a, b) => folderOf(a.path).localeCompare(folderOf(b.path)) || a.path.localeCompare(b.path),
  );
  const readable = files.filter(({ size }) => size !== null);
  const chosen = useParams().file ?? (readable.find(({ path }) => path === first) ?? readable[0])?.path;
  if (files.length === 0) return <Empty title="There are no files" />;
  return (
    <div className="browser">
      <nav aria-label="Files">
        {files.map(({ path, size }, index) => (
          <div key={path} className={folderOf(path) && "nested"}>
            {folderOf(path) !== folderOf(files[index - 1]?.path ?? "") && (
              <div className="folder clip" title={folderOf(path)}>
                {folderOf(path)}
              </div>
            )}
            {size === null ? (
              <span className="entry muted clip">{format.lastPart(path)} (a link, not followed)</span>
            ) : (
              <Link className="entry clip" href={urlWith({ file: path })} aria-current={path === chosen || undefined}>
                {format.lastPart(path)}
              </Link>
            )}
          </div>
        ))}
        {truncated && <p className="muted small">There are more files than can be listed.</p>}
      </nav>
      {chosen && <FileView id={`${id}/${chosen}`} name={chosen} live={live} />}
    </div>
  );
}

/** All the files under a folder, or those that `keep` picks. */
export function FolderBrowser({ keep, ...props }: Omit<Props, "files"> & { keep?(path: string): boolean }) {
  const { data, error } = useApi("files", { id: props.id }, { idleMs: props.live ? 2000 : undefined });
  if (!data) return <Pending error={error} />;
  return <FileBrowser {...props} {...data} files={data.files.filter(({ path }) => keep?.(path) ?? true)} />;
}
