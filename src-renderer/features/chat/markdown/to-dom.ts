import DOMPurify from 'dompurify';
import type { Citation } from '#contract/chat-message.ts';
import { copyText } from '../../../ui/index.ts';
import { highlight } from '../../diff/index.ts';

const ALLOWED_TAGS =
  'p br hr h1 h2 h3 h4 h5 h6 ul ol li blockquote pre code em strong del a table thead tbody tr th td'.split(
    ' ',
  );

type Target = NonNullable<Citation['target']>;

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), properties);
}

function decorateCode(pre: HTMLElement): void {
  const code = pre.querySelector('code');
  if (!code) return;
  const text = code.textContent.replace(/\n$/, '');
  const frame = element('div', { className: 'code' });
  pre.replaceWith(frame);
  frame.append(
    pre,
    element('button', {
      className: 'copy',
      textContent: 'Copy',
      onclick: () => copyText(text, 'Code copied'),
    }),
  );
  const language = code.className.replace(/^language-/, '');
  if (language) void highlight(text, language).then((coloured) => code.replaceChildren(coloured));
}

function citationElement({ text, target, reason }: Citation, open: (target: Target) => void): HTMLElement {
  if (target)
    return element('button', { className: 'citation', textContent: text, onclick: () => open(target) });
  return element('span', { className: 'citation missing', textContent: text, title: reason ?? '' });
}

function linkCitations(root: Node, citations: readonly Citation[], open: (target: Target) => void): void {
  if (citations.length === 0) return;
  const anyOf = citations
    .map(({ text }) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))
    .sort((a, b) => b.length - a.length)
    .join('|');
  // `a.ts:1` is not cited by `data.ts:1` or by `a.ts:12`.
  const pattern = new RegExp(`(?<![\\w/.-])(${anyOf})(?!\\d)`);

  const texts: Text[] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) texts.push(walker.currentNode as Text);
  for (const node of texts.filter(({ parentElement }) => !parentElement?.closest('pre, a'))) {
    const pieces = node.data.split(pattern).map((piece, at) => {
      const citation = at % 2 === 1 && citations.find(({ text }) => text === piece);
      return citation ? citationElement(citation, open) : piece;
    });
    if (pieces.length > 1) node.replaceWith(...pieces);
  }
}

/** Sanitises one block. All that is added afterwards is built from elements and text, never from HTML. */
export function toDom(html: string, citations: readonly Citation[], open: (target: Target) => void): Node {
  const block = DOMPurify.sanitize(html, {
    ALLOWED_TAGS,
    ALLOWED_ATTR: ['href', 'class', 'start', 'align'],
    ALLOW_DATA_ATTR: false,
    RETURN_DOM_FRAGMENT: true,
  });
  if (!block) return document.createDocumentFragment();
  for (const link of block.querySelectorAll('a')) {
    Object.assign(link, { target: '_blank', rel: 'noreferrer', title: link.href });
  }
  linkCitations(block, citations, open);
  // They scroll sideways, which the keyboard must be able to do too.
  for (const wide of block.querySelectorAll<HTMLElement>('pre, table')) wide.tabIndex = 0;
  block.querySelectorAll('pre').forEach(decorateCode);
  return block;
}
