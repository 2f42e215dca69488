<script lang="ts">
  import type { Attachment } from 'svelte/attachments';
  import '../../../ui/markdown.css';
  import { getWorkspace } from '../../workspace/index.ts';
  import { drawMarkdown } from './draw-markdown.ts';
  import { compareMarkdown, type BlockChange } from './markdown-blocks.ts';

  const ROLES = { added: 'insertion', removed: 'deletion', context: undefined } as const;

  /** The blocks that differ are marked. Give the same text twice to mark nothing. */
  let { path, base, tip }: { path: string; base: string; tip: string } = $props();

  const workspace = getWorkspace();
  const blocks = $derived(compareMarkdown({ base, tip }));

  const draw =
    ({ html, source, kind }: BlockChange): Attachment =>
    (block) => {
      const isOld = kind === 'removed' || workspace.changedFile(path)?.status === 'deleted';
      block.replaceChildren(drawMarkdown(html, { workspace, path, side: isOld ? 'base' : 'tip' }));
      // A changed comment, script or link definition draws nothing, and is a change all the same.
      const hidesText =
        /<!--|<(script|style)\b/i.test(html) ||
        (!block.textContent.trim() && !block.querySelector('hr, img'));
      if (kind !== 'context' && hidesText)
        block.replaceChildren(Object.assign(document.createElement('pre'), { textContent: source }));
    };
</script>

<div class="markdown document">
  {#each blocks as block (block)}
    <div class={block.kind} role={ROLES[block.kind]} {@attach draw(block)}></div>
  {/each}
</div>

<style>
  .document {
    font-size: calc(var(--font-md) + 1px);

    :global(:is(h1, h2, h3, h4, h5, h6)) {
      margin: 8px 0 0;
    }
    :global(h1) {
      font-size: var(--font-xl);
    }
    :global(h2) {
      font-size: calc(var(--font-lg) + 2px);
    }
    :global(h3) {
      font-size: var(--font-lg);
    }
    :global(ol) {
      padding-left: 28px;
    }
    :global(img) {
      max-width: 100%;
    }
    :global(.absent-image) {
      padding: 0 4px;
      border: 1px dashed var(--field-border);
      border-radius: var(--radius);
      color: var(--text-muted);
      font-size: var(--font-sm);
    }
    :global(.link) {
      text-decoration: underline;
    }
    > :global(div:has(> :is(ul, ol)) + div:has(> :is(ul, ol))) {
      margin-top: -6px;
    }
  }
  .added,
  .removed {
    position: relative;
    margin-inline: -24px -8px;
    padding: 2px 8px 2px 24px;
    border-radius: var(--radius);

    &::before {
      position: absolute;
      left: 8px;
      font-family: var(--font-mono);
    }
    > :global(pre:only-child) {
      white-space: pre-wrap;
    }
    > :global(:first-child) {
      margin-top: 0;
    }
  }
  .added {
    background: var(--added-line);

    &::before {
      color: var(--added-text);
      content: '+' / '';
    }
  }
  .removed {
    background: var(--removed-line);

    &::before {
      color: var(--removed-text);
      content: '−' / '';
    }
  }
</style>
