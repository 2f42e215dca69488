<script lang="ts">
  import Ban from '@lucide/svelte/icons/ban';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { shortTokens } from '#contract/amounts.ts';
  import type { PlannedFile } from '#contract/chat-context.ts';
  import { count, shortId } from '#contract/wording.ts';
  import { currentForge } from '../../../client/index.ts';
  import { commands } from '../../../commands/index.ts';
  import { Button, Checkbox, confirm, splitPath } from '../../../ui/index.ts';
  import { getWorkspace } from '../../workspace/index.ts';
  import Chip from '../Chip.svelte';
  import { getChat } from '../state/chat.svelte.ts';

  const FOLDED = 5;
  const PAGE = 200;

  const chat = getChat();
  const workspace = getWorkspace();
  const { change, ticked } = workspace;
  const changed = change?.files.map(({ path }) => path) ?? [];

  let limit = $state(FOLDED);
  /** Set while the user is clicking here, so that no chip moves from under the pointer. */
  let held = $state.raw<readonly string[]>();

  const planned = $derived(new Map(chat.plan.value?.files.map((file) => [file.path, file])));
  const tickedFirst = $derived([
    ...changed.filter((path) => ticked.has(path)),
    ...ticked.paths.filter((path) => !workspace.changedFile(path)),
    ...changed.filter((path) => !ticked.has(path)),
  ]);
  const all = $derived(held ?? tickedFirst);
  const shown = $derived(all.slice(0, limit));
  const byName = $derived(Map.groupBy(all, (path) => splitPath(path).name));

  /** Files of one name are told apart by their folder. */
  function labelOf(path: string): string {
    const { name } = splitPath(path);
    return byName.get(name)?.length === 1 ? name : path.split('/').slice(-2).join('/');
  }

  function titleOf(path: string, file?: PlannedFile): string {
    const size = file && file.state !== 'skipped' && `about ${shortTokens(file.tokens)} tokens`;
    return [path, size, file?.reason].filter(Boolean).join(' · ');
  }

  function toggle(path: string): void {
    held = all;
    ticked.toggle(path);
  }

  async function clearReview(): Promise<void> {
    const effect =
      change?.mode === 'reviewMode'
        ? 'exits the review and returns you to where you were'
        : 'closes the change';
    const message = `This ${effect}. Your comments, viewed marks and conversations are kept.`;
    if (await confirm({ title: 'Clear this review?', message, action: 'Clear review' }))
      await commands.run('review.exit');
  }
</script>

{#if change}
  {const { branch, base, head, uncommitted } = $derived(change.range)}
  {const range = $derived(
    `${base ? shortId(base) : 'root'} → ${uncommitted ? 'uncommitted' : shortId(head)}`,
  )}
  {const totals = $derived(`${count(change.commits.length, 'commit')} · ${count(changed.length, 'file')}`)}
  <div class="summary small muted">
    <p title="{currentForge.labelOf(branch)} · {range} · {totals}">
      <strong class="truncate">{currentForge.labelOf(branch)}</strong>
      <span class="truncate numeric">{range} · {totals}</span>
    </p>
    <Button size="small" variant="ghost" onclick={clearReview}>Clear review</Button>
  </div>
{/if}

{#if all.length > 0}
  <ul
    aria-label="Files for the model"
    onpointerleave={() => (held = undefined)}
    onfocusout={({ currentTarget }) =>
      setTimeout(() => currentTarget.matches(':hover, :focus-within') || (held = undefined))}
  >
    {#each shown as path (path)}
      {const file = $derived(planned.get(path))}
      <Chip
        label={labelOf(path)}
        title={titleOf(path, file)}
        included={ticked.has(path) && file?.state !== 'skipped'}
        onclick={() => (ticked.has(path) ? workspace.open({ path }) : toggle(path))}
      >
        {#snippet leading()}
          <Checkbox aria-label="Send {path}" bind:checked={() => ticked.has(path), () => toggle(path)} />
        {/snippet}
        {#snippet trailing()}
          {#if file?.state === 'skipped'}
            <Ban size={12} aria-label="cannot be sent" />
          {:else if file?.state === 'partial'}
            <TriangleAlert size={12} color="var(--warning)" aria-label="sent in part" />
          {/if}
        {/snippet}
      </Chip>
    {/each}
    <li class="muted">
      {#if all.length > limit}
        <Button size="small" variant="ghost" onclick={() => (limit += PAGE)}>
          +{all.length - limit} more
        </Button>
      {/if}
      {#if limit > FOLDED}
        <Button size="small" variant="ghost" onclick={() => (limit = FOLDED)}>Show fewer</Button>
      {/if}
    </li>
  </ul>
{/if}

<style>
  .summary {
    display: flex;
    align-items: flex-start;
    justify-content: space-between;
    margin-right: -8px;
  }
  p {
    display: flex;
    flex-wrap: wrap;
    column-gap: 8px;
    min-width: 0;
    padding-top: 3px;
  }
  strong {
    color: var(--text);
  }
  ul {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    gap: 4px;
    max-height: 150px;
    overflow-y: auto;
    list-style: none;
  }
  li {
    display: flex;
  }
</style>
