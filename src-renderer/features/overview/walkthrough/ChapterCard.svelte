<script lang="ts">
  import Info from '@lucide/svelte/icons/info';
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import type { Chapter, ChapterFile, RiskReason } from '#contract/overview.ts';
  import { capitalised, count } from '#contract/wording.ts';
  import { Badge, LinkList, PathLabel, Prose } from '../../../ui/index.ts';
  import { PartCounts } from '../../diff/index.ts';
  import { getViewedMarks } from '../../viewed/index.ts';
  import { getWorkspace, StatusBadge } from '../../workspace/index.ts';
  import { getOverview } from '../overview.svelte.ts';
  import { ROLE_NAMES } from '../pages.ts';
  import ChapterToggle from './ChapterToggle.svelte';

  const FILES_SHOWN = 3;
  /** A longer path would leave no room for its note. */
  const LONGEST_WHOLE_PATH = 28;

  interface Props {
    chapters: readonly Chapter[];
    index: number;
    warnings: ReadonlyMap<string, readonly RiskReason[]>;
    /** By path, as much of it as tells it from the other changed files. */
    endings: ReadonlyMap<string, string>;
  }

  let { chapters, index, warnings, endings }: Props = $props();

  const [workspace, overview, marks] = [getWorkspace(), getOverview(), getViewedMarks()];
  const { role, title, summary, isNarrated, files } = $derived(chapters[index] as Chapter);
  const earlier = $derived(
    new Set(chapters.slice(0, index).flatMap((one) => one.files.map(({ path }) => path))),
  );
  const isViewed = $derived(marks.stateOfTargets(files) === 'viewed');
  const isNext = $derived(
    !isViewed && chapters.slice(0, index).every((one) => marks.stateOfTargets(one.files) === 'viewed'),
  );

  /** A file that is in several chapters has its warnings in the first. */
  const warningsOn = ({ path }: ChapterFile): readonly RiskReason[] =>
    earlier.has(path) ? [] : (warnings.get(path) ?? []);
  const weightOf = (file: ChapterFile): number =>
    warningsOn(file).reduce((sum, { weight }) => sum + weight, 0);

  /** One more row takes no more room than the link to it. Where some are hidden, those with warnings come forward. */
  const shownCount = $derived(files.length <= FILES_SHOWN + 1 ? files.length : FILES_SHOWN);
  const rows = $derived(
    shownCount === files.length
      ? files
      : [...files.slice(0, 1), ...files.slice(1).sort((a, b) => weightOf(b) - weightOf(a))],
  );

  function shorten(path: string): string {
    const ending = endings.get(path) ?? path;
    return ending === path || path.length <= LONGEST_WHOLE_PATH ? path : `…/${ending}`;
  }

  function read(event: Event): void {
    event.preventDefault();
    overview.read(chapters, index);
  }
</script>

<li class={{ next: isNext, viewed: isViewed }}>
  <span class="number numeric" aria-hidden="true">{index + 1}</span>
  <div class="one-column">
    <div class="head">
      <h4 class="grow">
        <Badge tone={isNext ? 'accent' : 'neutral'}>
          {ROLE_NAMES[role]}{#if isNext && chapters.length > 1}{index === 0 ? ': start here' : ': next'}{/if}
        </Badge>
        {#if role === 'mechanical' && files.some((file) => weightOf(file) > 0)}
          <Badge tone="warning">Worth a look</Badge>
        {/if}
        <!-- Unlike a button, a link wraps along with the badge. -->
        <a href="#chapter-{index + 1}" onclick={read}><Prose text={title} /></a>
        {#if isNarrated}<span
            class="narrated"
            role="img"
            aria-label="Written by the model"
            title="Written by the model"
          >
            <Sparkles size={12} />
          </span>{/if}
      </h4>
      {#if shownCount < files.length}
        <span class="size muted small numeric hstack">{count(files.length, 'file')}</span>
      {/if}
      <ChapterToggle {files} name="chapter {index + 1}" />
    </div>
    {#if summary}<p class="summary"><Prose text={summary} /></p>{/if}
    {#key files}
      <LinkList
        label="Files of chapter {index + 1}"
        items={rows}
        first={shownCount}
        onpick={({ path }) => overview.read(chapters, index, path)}
      >
        {#snippet row(file)}
          {const status = $derived(workspace.changedFile(file.path)?.status)}
          <span class="file hstack">
            {#if status}<StatusBadge {status} />{/if}
            <PathLabel path={shorten(file.path)} title={file.path} />
            <span class="note truncate muted small" title={file.note.replaceAll('`', '')}>
              <Prose text={capitalised(file.note) === title ? '' : file.note} />
            </span>
            <PartCounts {file} />
          </span>
          {#each warningsOn(file) as { text, isBreak } (text)}
            <span class={['warning small', isBreak ? 'text-danger' : 'muted']}>
              <!-- Only a break is also a finding. -->
              {#if isBreak}<TriangleAlert size={12} />{:else}<Info size={12} />{/if}
              <span><Prose {text} /></span>
            </span>
          {/each}
        {/snippet}
      </LinkList>
    {/key}
  </div>
</li>

<style>
  li {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 10px;
    padding: 8px 12px 6px 10px;
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
  }
  .next {
    border-color: color-mix(in srgb, var(--accent) 55%, var(--border));
  }
  .number {
    display: grid;
    place-items: center;
    width: 20px;
    height: 20px;
    margin-top: 2px;
    border-radius: 50%;
    background: var(--selected-dim);
    font-size: var(--font-xs);
    font-weight: 600;
  }
  .next .number {
    background: var(--accent);
    color: var(--on-accent);
  }
  .head {
    display: flex;
    align-items: start;
    gap: 12px;
    margin-bottom: 2px;
  }
  h4 {
    min-width: 0;
    line-height: var(--row-height);
  }
  h4 a {
    margin-left: 4px;
    color: inherit;
    text-decoration: none;
  }
  h4 a:hover {
    color: var(--accent);
  }
  .narrated {
    margin-left: 2px;
    color: var(--text-muted);
  }
  .viewed h4 {
    color: var(--text-muted);
  }
  .size,
  .file {
    flex: none;
    height: var(--row-height);
  }
  .summary {
    margin-bottom: 4px;
  }
  .note {
    flex: 1 1 0;
  }
  .note :global(code),
  .warning :global(code) {
    padding: 0;
    background: none;
  }
  .warning {
    display: flex;
    gap: 6px;
    padding: 0 0 2px 24px;
  }
  .warning > :global(svg) {
    flex: none;
    margin-top: 3px;
  }
</style>
