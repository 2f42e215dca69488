import type { FetchedPage } from '#contract/chat-context.ts';
import { estimateTokens } from '../../models/index.ts';
import type { Database } from '../../platform/store/index.ts';

const KEPT_MS = 24 * 60 * 60 * 1000;

export type DownloadedPage = Pick<FetchedPage, 'title' | 'text' | 'cut'>;
type PageRow = Omit<FetchedPage, 'tokens' | 'cut'> & { cut: number };

const oldestKept = (): string => new Date(Date.now() - KEPT_MS).toISOString();

export function cachedPages(db: Database, urls: readonly string[]): FetchedPage[] {
  const select = db.prepare<[string, string], PageRow>(
    'SELECT url, title, text, cut, fetched_at AS fetchedAt FROM fetched_pages WHERE url = ? AND fetched_at > ?',
  );
  return [...new Set(urls)]
    .flatMap((url) => select.all(url, oldestKept()))
    .map((row) => ({ ...row, cut: row.cut === 1, tokens: estimateTokens(row.text) }));
}

export function cachePage(db: Database, url: string, page: DownloadedPage): FetchedPage {
  const fetchedAt = new Date().toISOString();
  db.prepare('DELETE FROM fetched_pages WHERE fetched_at <= ?').run(oldestKept());
  db.prepare('INSERT OR REPLACE INTO fetched_pages VALUES (?, ?, ?, ?, ?)').run(
    url,
    fetchedAt,
    page.title,
    page.text,
    Number(page.cut),
  );
  return { ...page, url, fetchedAt, tokens: estimateTokens(page.text) };
}
