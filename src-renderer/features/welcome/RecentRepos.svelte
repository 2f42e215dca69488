<script lang="ts">
  import FolderGit2 from '@lucide/svelte/icons/folder-git-2';
  import FolderX from '@lucide/svelte/icons/folder-x';
  import X from '@lucide/svelte/icons/x';
  import { client, Resource } from '../../client/index.ts';
  import { IconButton, Loaded, timeAgo, toastProblem } from '../../ui/index.ts';
  import { getOpener } from './opener.svelte.ts';

  const opener = getOpener();
  const recent = new Resource((signal) => client.repo.recent(undefined, { signal }));
</script>

<section aria-label="Recent repositories">
  <h2 class="muted small">Recent</h2>
  <Loaded resource={recent} skeletonRows={3}>
    {#snippet children(repos)}
      <ul>
        {#each repos as { root, name, openedAt, exists } (root)}
          <li>
            <button
              class={['repo hstack', { muted: !exists }]}
              title={root}
              onclick={() => opener.open(root)}
            >
              {#if exists}<FolderGit2 size={16} color="var(--text-muted)" />{:else}<FolderX size={16} />{/if}
              <strong class="truncate">{name}</strong>
              <span class="truncate muted small grow">{root}</span>
              <span class="muted small">{exists ? timeAgo(openedAt) : 'moved or deleted'}</span>
            </button>
            <IconButton
              icon={X}
              size="small"
              label="Remove {name} from the list"
              onclick={() => client.repo.forget({ repo: root }).then(recent.reload, toastProblem)}
            />
          </li>
        {:else}
          <li class="none muted">Repositories that you open will be listed here.</li>
        {/each}
      </ul>
    {/snippet}
  </Loaded>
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
  li {
    display: flex;
    align-items: center;
    padding-right: 4px;
    border-radius: var(--radius);
  }
  li:not(.none):hover {
    background: var(--hover);
  }
  li:not(:hover, :focus-within) :global(.icon-button) {
    opacity: 0;
  }
  .none {
    padding: 6px 8px;
  }
  .repo {
    flex: 1;
    min-width: 0;
    height: 32px;
    padding: 0 8px;
    border-radius: var(--radius);
    white-space: nowrap;
  }
</style>
