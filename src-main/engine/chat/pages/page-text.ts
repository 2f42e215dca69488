import { convert } from 'html-to-text';

const SKIPPED_ELEMENTS = ['nav', 'footer', 'aside', 'button', 'img', 'svg', 'noscript', 'template', 'head'];

export function htmlToText(html: string): { title: string; text: string } {
  const title = convert(/<title[^>]*>([^<]*)/i.exec(html)?.[1] ?? '', { wordwrap: false }).trim();
  const text = convert(html, {
    wordwrap: false,
    limits: { maxDepth: 200 },
    baseElements: { selectors: [/<main[\s>]/i.test(html) ? 'main' : 'body'] },
    selectors: [
      { selector: 'a', options: { ignoreHref: true } },
      { selector: 'table', format: 'dataTable' },
      ...SKIPPED_ELEMENTS.map((selector) => ({ selector, format: 'skip' })),
      ...[1, 2, 3, 4, 5, 6].map((level) => ({ selector: `h${level}`, options: { uppercase: false } })),
    ],
  });
  return { title, text: text.trim() };
}
