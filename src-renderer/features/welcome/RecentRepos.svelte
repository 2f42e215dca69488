<script lang="ts">
  import FolderGit2 from '@lucide/svelte/icons/folder-git-2';
  import FolderX from '@lucide/svelte/icons/folder-x';
  import X from '@lucide/svelte/icons/x';
  import { IconButton, timeAgo } from '../../ui/index.ts';
  import type { Inbox } from './inbox/inbox.svelte.ts';
  import { getOpener } from './opener.svelte.ts';

  let { inbox }: { inbox: Inbox } = $props();

  const opener = getOpener();
</script>

<section aria-label="Recent repositories">
  <h2 class="muted small">Recent repositories</h2>
  <ul>
    {#each inbox.repos as { root, name, openedAt, exists } (root)}
      <li class="action-row">
        <button
          class={['repo hstack', { muted: !exists }]}
          title="{root}, opened {timeAgo(openedAt)}"
          onclick={() => opener.open(root)}
        >
          {#if exists}<FolderGit2 size={16} color="var(--text-muted)" />{:else}<FolderX size={16} />{/if}
          <strong class="truncate">{name}</strong>
          <span class="truncate muted small grow">{exists ? root : 'moved or deleted'}</span>
        </button>
        <IconButton
          icon={X}
          size="small"
          label="Remove {name} from the list"
          onclick={() => inbox.forget(root)}
        />
      </li>
    {/each}
  </ul>
</section>

<style>
  h2 {
    margin-bottom: 4px;
    padding-bottom: 6px;
    border-bottom: 1px solid var(--border);
  }
  ul {
    margin: 0 -8px;
  }
  .repo {
    flex: 1;
    min-width: 0;
    height: 32px;
    padding: 0 8px;
    border-radius: var(--radius);
    text-align: left;
    white-space: nowrap;
  }
</style>
