<script lang="ts">
  import type { PostPlan, RepeatedComment, ThreadMark } from '#contract/pulls.ts';
  import { count } from '#contract/wording.ts';
  import { Disclosure, PathLabel, Prose } from '../../../ui/index.ts';
  import ForgeText from '../ForgeText.svelte';

  const WORDS: Record<RepeatedComment['reason'] | ThreadMark['state'], string> = {
    posted: 'Posted before',
    similar: 'A thread says the same',
    fixed: 'Fixed',
    unreported: 'Not found again',
    open: 'Found again',
  };

  interface Item {
    title: string;
    path: string;
    url?: string;
    words?: string;
  }

  /** What posting does besides the comments. */
  let { plan, isAltered }: { plan: PostPlan; isAltered: boolean } = $props();
</script>

{#snippet group(heading: string, items: Item[])}
  {#if items.length > 0}
    <Disclosure>
      {#snippet summary()}{heading}{/snippet}
      <ul class="inside small">
        {#each items as { title, path, url, words }, index (index)}
          <li class="hstack">
            <PathLabel {path} />
            <span class="truncate grow" {title}><Prose text={title} /></span>
            {#if url}<a href={url} target="_blank" rel="noreferrer">{words}</a>{/if}
          </li>
        {/each}
      </ul>
    </Disclosure>
  {/if}
{/snippet}

<div>
  {#each plan.summaries as { name, action, body } (name)}
    <Disclosure>
      {#snippet summary()}{action === 'create' ? 'Adds' : 'Updates'} the summary “{name}”{/snippet}
      <div class="inside">
        {#if isAltered}<div class="caveat muted small">
            Shown without your edits. What you dropped will be counted there, and not listed.
          </div>{/if}
        <ForgeText text={body} />
      </div>
    </Disclosure>
  {/each}
  {@render group(
    `Leaves out ${count(plan.repeats.length, 'repeat')}`,
    plan.repeats.map((repeat) => ({ ...repeat, words: WORDS[repeat.reason] })),
  )}
  {@render group(
    `Marks ${count(plan.marks.length, 'earlier thread')}`,
    plan.marks.map((mark) => ({ ...mark, words: WORDS[mark.state] })),
  )}
  {@render group(
    `Holds the merge for ${count(plan.heldFixes.length, 'earlier fix', 'earlier fixes')}`,
    plan.heldFixes,
  )}
  {#if plan.status}
    <p class="small">
      Sets the commit’s status to <strong>{plan.status.state}</strong>: {plan.status.description}
    </p>
  {/if}
  {#if plan.autoMerge.isOn && plan.autoMerge.obstacles.length > 0}
    <p class="small">Does not merge. <Prose text={plan.autoMerge.obstacles.join(' ')} /></p>
  {/if}
  {#each plan.notes as note, index (index)}<p class="muted small"><Prose text={note} /></p>{/each}
</div>

<style>
  .inside {
    margin: 4px 0 8px 16px;
    padding-left: 12px;
    border-left: 2px solid var(--border);
    list-style: none;
  }
  .caveat {
    margin-bottom: 8px;
  }
  li {
    height: var(--row-height);
    white-space: nowrap;
  }
  p {
    padding-block: 3px;
  }
</style>
