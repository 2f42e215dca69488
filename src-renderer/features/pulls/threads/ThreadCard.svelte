<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import { tick } from 'svelte';
  import { problemOf, type Problem } from '#contract/errors.ts';
  import type { PullThread } from '#contract/pulls.ts';
  import { count } from '#contract/wording.ts';
  import { Badge, Button, gistOf, Prose, timeAgo } from '../../../ui/index.ts';
  import { getComments } from '../../comments/index.ts';
  import { getFindings } from '../../findings/index.ts';
  import ForgeProblem from '../ForgeProblem.svelte';
  import ForgeText from '../ForgeText.svelte';
  import { getPull } from '../pull.svelte.ts';

  let { thread, isInDiff = false }: { thread: PullThread; isInDiff?: boolean } = $props();

  const pull = getPull();
  const findings = getFindings();
  const comments = getComments();
  const draft = $derived(pull.draftFor(thread));
  const isResolved = $derived(thread.isResolved);
  const isCurrent = $derived(pull.currentThreadId === thread.id);
  /** It was posted from a card that is in the diff too, and nobody has answered. */
  const isEcho = $derived(
    thread.comments.length === 1 &&
      [...findings.inDiff, ...comments.inDiff].some(({ id }) => id === thread.key),
  );
  /** The reviewer's own comment is in the diff as a card, so its thread there adds only the answers. */
  const continuesComment = $derived(isInDiff && comments.inDiff.some(({ id }) => id === thread.key));
  const shown = $derived(thread.comments.slice(continuesComment ? 1 : 0));
  const heading = $derived.by(() => {
    if (!continuesComment) return `${count(shown.length, 'comment')} on`;
    return shown.length > 0 ? `${count(shown.length, 'reply', 'replies')} on` : 'No replies on';
  });
  /** The reviewer's own choice, which lasts until the thread is resolved or reopened. */
  let unfolded = $derived.by((): boolean | undefined => void isResolved);
  const isOpen = $derived(unfolded ?? (!(isResolved || isEcho) || isCurrent || draft !== undefined));
  let sending = $state<'reply' | 'resolve'>();
  let problem = $state.raw<Problem>();
  let card = $state<HTMLElement>();

  /** The control that had the focus is about to go. */
  async function focusOn(selector: string): Promise<void> {
    await tick();
    card?.querySelector<HTMLElement>(selector)?.focus();
  }

  async function send(kind: typeof sending, work: () => Promise<void>): Promise<void> {
    if (sending) return;
    [sending, problem] = [kind, undefined];
    await work().catch((error: unknown) => (problem = problemOf(error)));
    sending = undefined;
    await tick();
    if (document.activeElement === document.body) await focusOn(isOpen && !problem ? '.reply' : '.fold');
  }

  function reply(): void {
    if (draft?.trim()) void send('reply', () => pull.reply(thread, draft));
  }

  function toggleResolved(): void {
    void send('resolve', () => pull.setResolved(thread, !isResolved));
  }

  function edit(text: string | undefined): void {
    pull.setDraft(thread, text);
    [problem, unfolded] = [undefined, true];
    void focusOn(text === undefined ? '.reply' : 'textarea');
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) reply();
    else if (event.key === 'Escape' && !draft?.trim()) edit(undefined);
    else if (event.key === 'Escape') void focusOn('.fold');
    else return;
    event.preventDefault();
  }
</script>

<article
  aria-label="Thread by {thread.comments[0]?.author}"
  aria-current={isCurrent || undefined}
  bind:this={card}
>
  <button class="fold small hstack-tight" aria-expanded={isOpen} onclick={() => (unfolded = !isOpen)}>
    <ChevronRight size={12} color="var(--text-muted)" />
    <span class="muted">{heading} {pull.words.name}</span>
    {#if isResolved}<Badge tone="success">Resolved</Badge>{/if}
    {#if !isOpen}<span class="truncate"><Prose text={gistOf(shown[0]?.body ?? '')} /></span>{/if}
  </button>

  {#if isOpen}
    <ol>
      {#each shown as { id, author, body, createdAt, url } (id)}
        <li class="one-column">
          <p class="small hstack-tight">
            <strong>{author}</strong>
            <a class="muted" href={url} target="_blank" rel="noreferrer" title="Open on {pull.words.name}">
              {timeAgo(createdAt)}
            </a>
          </p>
          <ForgeText text={body} />
        </li>
      {/each}
    </ol>
    <div class="answer one-column">
      {#if draft !== undefined}
        <textarea
          class="field autosize"
          aria-label="Reply"
          placeholder="Markdown. It is posted at once."
          readonly={sending === 'reply'}
          {onkeydown}
          bind:value={() => draft, (text) => pull.setDraft(thread, text)}></textarea>
      {/if}
      {#if problem}<ForgeProblem {problem} />{/if}
      <div class="actions">
        {#if draft === undefined}
          <Button class="reply" size="small" onclick={() => edit('')}>Reply…</Button>
        {:else}
          <Button
            size="small"
            variant="primary"
            disabled={!draft.trim()}
            busy={sending === 'reply'}
            onclick={reply}
          >
            Post reply
          </Button>
          <Button size="small" variant="ghost" disabled={sending === 'reply'} onclick={() => edit(undefined)}>
            Discard
          </Button>
        {/if}
        {#if thread.canResolve}
          <Button size="small" busy={sending === 'resolve'} onclick={toggleResolved}>
            {isResolved ? 'Reopen' : 'Resolve'}
          </Button>
        {:else}
          <a class="small" href={thread.comments[0]?.url} target="_blank" rel="noreferrer">
            {isResolved ? 'Reopen' : 'Resolve'} on {pull.words.name}
          </a>
        {/if}
      </div>
    </div>
  {/if}
</article>

<style>
  article {
    max-width: 720px;
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
    background: var(--panel);
    white-space: normal;
  }
  [aria-current] {
    border-color: var(--accent);
  }
  .fold {
    width: 100%;
    height: var(--control-height);
    padding: 0 12px 0 8px;
    border-radius: var(--radius-lg);
    white-space: nowrap;
  }
  [aria-expanded='true'] > :global(svg) {
    rotate: 90deg;
  }
  ol {
    list-style: none;
  }
  li,
  .answer {
    padding: 0 12px 10px;
  }
  a {
    margin-left: 4px;
  }
  a:not(:hover) {
    text-decoration: none;
  }
  .answer,
  .actions {
    gap: 6px;
  }
  .actions {
    display: flex;
    align-items: center;
  }
  textarea {
    min-height: 64px;
    max-height: 240px;
  }
</style>
