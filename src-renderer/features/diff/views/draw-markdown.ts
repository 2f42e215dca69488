import DOMPurify from 'dompurify';
import type { Side } from '#contract/change.ts';
import { client } from '../../../client/index.ts';
import type { Workspace } from '../../workspace/index.ts';
import { highlight } from '../syntax/highlight.ts';
import { svgUrl } from './notebook.ts';

const ALLOWED_TAGS =
  'p div br hr h1 h2 h3 h4 h5 h6 ul ol li dl dt dd blockquote pre code kbd em i strong b del s sub sup a img table thead tbody tr th td'.split(
    ' ',
  );
const WEB_ADDRESS = /^https?:\/\//i;

/** Where a piece of Markdown is, which its relative links and pictures start from. */
export interface Origin {
  workspace: Workspace;
  path: string;
  side: Side;
}

/** The file of the repository that an address names. Null for any other address. */
function pathOf(address: string, from: string): string | null {
  if (/^([a-z][\w+.-]*:|[/\\]{2}|#|$)/i.test(address)) return null;
  const url = URL.parse(address, `file:///${from.split('/').map(encodeURIComponent).join('/')}`);
  try {
    return url && decodeURIComponent(url.pathname.slice(1));
  } catch {
    return null;
  }
}

function drawLink(link: HTMLAnchorElement, { workspace, path }: Origin): void {
  const address = link.getAttribute('href') ?? '';
  const target = pathOf(address, path);
  if (WEB_ADDRESS.test(address)) Object.assign(link, { target: '_blank', rel: 'noreferrer', title: address });
  else if (!target || !/\.\w+$|\/[A-Z]+$|^[A-Z]+$/.test(target)) link.replaceWith(...link.childNodes);
  else {
    const button = Object.assign(document.createElement('button'), { className: 'link', title: target });
    button.addEventListener('click', () => workspace.open({ path: target }));
    button.append(...link.childNodes);
    link.replaceWith(button);
  }
}

/** Its name stands in for a picture, unless the repository has it. Loading one would tell its host who is reading. */
function drawImage(image: HTMLImageElement, { workspace, path, side }: Origin): void {
  const [address, { alt }, width] = [image.getAttribute('src') ?? '', image, image.getAttribute('width')];
  const label = Object.assign(document.createElement('span'), {
    className: 'absent-image',
    textContent: `Image: ${alt || address.slice(0, 80)}`,
    title: `Not loaded: ${address.slice(0, 300)}`,
  });
  image.replaceWith(label);
  const show = (src: string): void => {
    const picture = Object.assign(document.createElement('img'), { src, alt });
    if (width && /^\d+%?$/.test(width)) picture.setAttribute('width', width);
    label.replaceWith(picture);
  };
  if (address.startsWith('data:image/')) return show(address);
  const target = pathOf(address, path);
  if (target === null) return;
  client.change.read({ at: workspace.snapshot(side), path: target }).then(
    (content) => {
      if (content.kind === 'image') show(content.dataUrl);
      else if (content.kind === 'text' && /\.svg$/i.test(target)) show(svgUrl(content.text));
    },
    () => (label.title = `The repository has no file ${target}`),
  );
}

/** Sanitises in a document that loads nothing, and takes the pictures out before the result joins the page. */
export function drawMarkdown(html: string, origin: Origin): DocumentFragment {
  const fragment = DOMPurify.sanitize(html, {
    ALLOWED_TAGS,
    ALLOWED_ATTR: ['href', 'src', 'alt', 'width', 'class', 'start', 'align', 'colspan', 'rowspan'],
    ALLOW_DATA_ATTR: false,
    ALLOW_ARIA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  }) as DocumentFragment | null;
  if (!fragment) return document.createDocumentFragment();
  for (const code of fragment.querySelectorAll('pre > code[class^="language-"]')) {
    const language = code.className.slice('language-'.length);
    void highlight(code.textContent.replace(/\n$/, ''), language).then((coloured) =>
      code.replaceChildren(coloured),
    );
  }
  // The window's own classes would let a file hide its text, or pass it off as a part of the window.
  for (const element of fragment.querySelectorAll('[class]')) element.removeAttribute('class');
  for (const image of fragment.querySelectorAll('img')) drawImage(image, origin);
  for (const link of fragment.querySelectorAll('a')) drawLink(link, origin);
  // They scroll sideways, which the keyboard must be able to do too.
  for (const wide of fragment.querySelectorAll<HTMLElement>('pre, table')) wide.tabIndex = 0;
  return fragment;
}
