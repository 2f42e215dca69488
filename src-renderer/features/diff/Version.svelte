<script lang="ts">
  import Binary from '@lucide/svelte/icons/binary';
  import FileSymlink from '@lucide/svelte/icons/file-symlink';
  import FolderGit2 from '@lucide/svelte/icons/folder-git-2';
  import Weight from '@lucide/svelte/icons/weight';
  import { printableName } from '#contract/printable.ts';
  import { count } from '#contract/wording.ts';
  import type { OpenFile } from './open-file.ts';

  const KINDS = {
    binary: { icon: Binary, title: 'Binary file' },
    image: { icon: Binary, title: 'An image that cannot be drawn' },
    tooLarge: { icon: Weight, title: 'Too large to show' },
    symlink: { icon: FileSymlink, title: 'Symbolic link to' },
    submodule: { icon: FolderGit2, title: 'Submodule at commit' },
  };

  /** One version of a file that is not text. */
  let { caption, content }: OpenFile['versions'][number] = $props();

  let width = $state(0);
  let height = $state(0);
  let broken = $state(false);
  const kind = $derived(KINDS[content.kind]);

  function size(bytes: number): string {
    if (bytes < 1000) return count(bytes, 'byte');
    return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
  }
</script>

<figure class={{ before: caption === 'Before' || caption === 'Deleted', plain: !caption }}>
  <figcaption class="small numeric spread">
    <strong>{caption}</strong>
    <span class="muted">
      {#if width > 0}{width} × {height} ·{/if}
      {#if 'bytes' in content}{size(content.bytes)}{/if}
    </span>
  </figcaption>
  <div class="body">
    {#if content.kind === 'image' && !broken}
      <img
        src={content.dataUrl}
        alt={caption ?? 'The file'}
        bind:naturalWidth={width}
        bind:naturalHeight={height}
        onerror={() => (broken = true)}
      />
    {:else}
      <span class="muted hstack-tight"><kind.icon size={16} />{kind.title}</span>
      {#if content.kind === 'symlink'}<code>{printableName(content.target)}</code>{/if}
      {#if content.kind === 'submodule'}<code>{content.commit}</code>{/if}
      {#if content.kind === 'tooLarge'}
        <span class="muted small">Open it in your editor to read it.</span>
      {/if}
    {/if}
  </div>
</figure>

<style>
  figure {
    display: flex;
    flex: 1 1 240px;
    flex-direction: column;
    min-width: 0;
    margin: 0;
    overflow: hidden;
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
  }
  figcaption {
    height: var(--control-height);
    padding: 0 12px;
    background: var(--added-line);
    color: var(--added-text);
  }
  .before figcaption {
    background: var(--removed-line);
    color: var(--removed-text);
  }
  .plain figcaption {
    background: var(--panel);
  }
  .body {
    display: grid;
    flex: 1;
    place-content: start center;
    place-items: center;
    gap: 6px;
    padding: 20px 16px;
    overflow-wrap: anywhere;
    text-align: center;
  }
  img {
    max-width: 100%;
    background: repeating-conic-gradient(var(--border) 0 25%, var(--panel) 0 50%) 0 0 / 16px 16px;
  }
</style>
