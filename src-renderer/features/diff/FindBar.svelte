<script lang="ts">
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import Search from '@lucide/svelte/icons/search';
  import X from '@lucide/svelte/icons/x';
  import { tick, untrack } from 'svelte';
  import { Resource } from '../../client/index.ts';
  import { CommandButton, useCommands } from '../../commands/index.ts';
  import { IconButton, Notice, PatternToggles, Prose, TextInput } from '../../ui/index.ts';
  import { getWorkspace } from '../workspace/index.ts';
  import type { DiffEditor } from './editor/diff-editor.ts';
  import { findMatches, findMatchesInWorker, patternOf } from './model/search.ts';
  import { MAX_MATCHES } from './model/spans.ts';

  /** `onopen` is for a file whose text is not showing, and brings it on screen. */
  let { editor, onopen }: { editor: DiffEditor | undefined; onopen?: () => void } = $props();

  const workspace = getWorkspace();
  const query = $state({ text: '', matchCase: false, regexp: false });
  let open = $state(false);
  let input = $state<HTMLInputElement>();
  /** Of the match that the reader is on, or -1. */
  let index = $state(-1);

  const pattern = $derived(open ? patternOf(query) : null);
  const byRegExp = new Resource((signal) =>
    pattern && editor && query.regexp ? findMatchesInWorker(editor.comparison, pattern, signal) : null,
  );
  const matches = $derived.by(() => {
    if (!pattern || !editor) return [];
    if (!query.regexp) return findMatches(editor.comparison, pattern);
    // The last result may be of another file.
    const found = byRegExp.value ?? [];
    return found.every(({ row }) => editor.comparison.rows[row.index] === row) ? found : [];
  });
  const status = $derived.by(() => {
    if (!pattern) return query.text ? 'Invalid pattern' : '';
    if (byRegExp.problem) return 'Stopped';
    if (byRegExp.slow) return 'Searching…';
    if (matches.length === 0 && byRegExp.loading) return '';
    if (matches.length === 0) return 'No matches';
    const total = matches.length.toLocaleString('en-US') + (matches.length === MAX_MATCHES ? '+' : '');
    return index < 0 ? `${total} found` : `${index + 1} of ${total}`;
  });

  function go(to: number): void {
    index = to;
    editor?.showMatches(matches, matches[to]);
  }

  function nearest(): number {
    const from = editor?.currentRow ?? 0;
    return Math.max(
      0,
      matches.findIndex(({ row }) => row.index >= from),
    );
  }

  function step(direction: 1 | -1): void {
    go(index < 0 ? nearest() : (index + direction + matches.length) % matches.length);
  }

  // Typing goes to a match. Arriving in another file only marks them, so as not to lose the place there.
  $effect(() => {
    void matches;
    untrack(() => go(pattern && input === document.activeElement ? nearest() : -1));
  });

  async function show(): Promise<void> {
    const selected = workspace.selection?.text;
    if (selected && !selected.includes('\n')) Object.assign(query, { text: selected, regexp: false });
    open = true;
    onopen?.();
    await tick();
    input?.focus();
    input?.select();
  }

  function close(): void {
    open = false;
    editor?.focus();
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    event.preventDefault();
    if (event.key === 'Escape') close();
    else step(event.shiftKey ? -1 : 1);
  }

  const hasMatches = (): boolean => matches.length > 0;
  useCommands({
    'diff.find': { run: show, enabled: () => editor !== undefined || onopen !== undefined },
    'diff.findNext': { run: () => step(1), enabled: hasMatches },
    'diff.findPrevious': { run: () => step(-1), enabled: hasMatches },
  });
</script>

<svelte:window onkeydown={({ key }) => key === 'Escape' && open && editor?.hasFocus && close()} />

{#if open && editor}
  <search aria-label="This file">
    <TextInput
      icon={Search}
      aria-label="Find in this file"
      placeholder="Find on both sides"
      bind:value={query.text}
      bind:element={input}
      {onkeydown}
    />
    <PatternToggles bind:matchCase={query.matchCase} bind:regexp={query.regexp} />
    <output class="muted small numeric truncate">{status}</output>
    <CommandButton command="diff.findPrevious" icon={ChevronUp} />
    <CommandButton command="diff.findNext" icon={ChevronDown} />
    <IconButton icon={X} label="Close the search" keys="Escape" onclick={close} />
  </search>
  {#if byRegExp.problem}<div class="problem">
      <Notice tone="warning">
        <p role="alert"><Prose text="{byRegExp.problem.message} {byRegExp.problem.hint}" /></p>
      </Notice>
    </div>{/if}
{/if}

<style>
  search {
    display: grid;
    flex: none;
    grid-template-columns: minmax(80px, 320px) auto auto 1fr auto auto auto;
    align-items: center;
    gap: 4px;
    padding: 4px 8px 4px 12px;
    border-bottom: 1px solid var(--border);
  }
  output {
    padding-left: 4px;
  }
  .problem {
    flex: none;
    padding: 8px;
    border-bottom: 1px solid var(--border);
  }
</style>
