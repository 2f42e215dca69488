<script lang="ts">
  import Folder from '@lucide/svelte/icons/folder';
  import FolderGit2 from '@lucide/svelte/icons/folder-git-2';
  import { client, Resource } from '../../client/index.ts';
  import { Badge, Button, PathLabel, TextInput, pathInside } from '../../ui/index.ts';
  import { getOpener } from './opener.svelte.ts';

  interface Props {
    /** In a dialog the suggestions take up room, since they could not float beyond its edge. */
    suggestions?: 'floating' | 'inline';
    /** The roots of repositories to offer until something is typed. */
    recent?: readonly string[];
  }

  let { suggestions: placement = 'floating', recent = [] }: Props = $props();

  const id = $props.id();
  const opener = getOpener();
  let input = $state<HTMLInputElement>();
  let path = $state('');
  let suggesting = $state(false);
  let active = $state(-1);

  const completions = new Resource((signal) =>
    suggesting ? client.repo.completePath({ path }, { signal }) : null,
  );
  const offersRecent = $derived(path === '' && recent.length > 0);
  const completed = $derived(offersRecent ? [] : (completions.value ?? []));
  const folders = $derived(offersRecent ? recent.map((root) => ({ path: root, isRepo: true })) : completed);

  $effect(() => input?.focus());
  $effect(() => document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: 'nearest' }));

  function suggest(on: boolean): void {
    suggesting = on;
    active = -1;
  }

  function open(): void {
    suggest(false);
    if (path.trim() === '') input?.focus();
    else void opener.open(path);
  }

  function goInto(folder: { path: string }): void {
    path = pathInside(folder.path, '');
    suggest(true);
  }

  function choose(folder: { path: string; isRepo: boolean }): void {
    if (!folder.isRepo) return goInto(folder);
    path = folder.path;
    open();
  }

  function onkeydown(event: KeyboardEvent): void {
    const chosen = folders[active];
    const completion = chosen ?? (completed.length === 1 && !completions.loading ? completed[0] : undefined);
    if (event.isComposing) return;
    if (event.key === 'ArrowDown' && !suggesting && !offersRecent) suggest(true);
    else if (event.key === 'ArrowDown') active = Math.min(active + 1, folders.length - 1);
    else if (event.key === 'ArrowUp') active = Math.max(active - 1, -1);
    else if (event.key === 'Tab' && !event.shiftKey && completion) goInto(completion);
    else if (event.key === 'Enter' && chosen) choose(chosen);
    else if (event.key === 'Enter') open();
    else if (event.key === 'Escape' && completed.length > 0) suggest(false);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }
</script>

<div class="path-field">
  <TextInput
    icon={Folder}
    placeholder="Path to a repository"
    bind:value={path}
    bind:element={input}
    oninput={() => suggest(true)}
    onblur={() => suggest(false)}
    {onkeydown}
    data-autofocus
    role="combobox"
    aria-label="Repository path"
    aria-expanded={folders.length > 0}
    aria-controls={id}
    aria-activedescendant={active >= 0 ? `${id}-${active}` : undefined}
  />
  <Button variant="primary" busy={opener.busy === 'folder'} onclick={open}>Open</Button>

  {#if offersRecent}<p class="inline muted small">Recent repositories</p>{/if}
  <div
    {id}
    class={['list', placement]}
    role="listbox"
    aria-label={offersRecent ? 'Recent repositories' : 'Folders'}
    tabindex="-1"
    hidden={folders.length === 0}
    onmousedown={(event) => event.preventDefault()}
  >
    {#each folders as folder, index (folder.path)}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the input takes the keys) -->
      <div
        id="{id}-{index}"
        class="option"
        role="option"
        aria-selected={index === active}
        onclick={() => choose(folder)}
      >
        {#if folder.isRepo}<FolderGit2 size={14} />{:else}<Folder size={14} color="var(--text-muted)" />{/if}
        <PathLabel path={folder.path} />
        {#if folder.isRepo && !offersRecent}<Badge tone="accent">git</Badge>{/if}
      </div>
    {/each}
  </div>
  {#if placement === 'inline' && folders.length === 0}
    <p class="inline muted small">Type or paste the path of a folder on the machine where Assay runs.</p>
  {/if}
</div>

<style>
  .path-field {
    position: relative;
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: 8px;
  }
  .list {
    max-height: 234px;
    overflow: auto;
  }
  .inline {
    grid-column: 1 / -1;
  }
  .floating {
    position: absolute;
    inset: calc(100% + 4px) 0 auto;
    padding: 4px;
  }
</style>
