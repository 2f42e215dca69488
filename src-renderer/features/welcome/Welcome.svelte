<script lang="ts">
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Keyboard from '@lucide/svelte/icons/keyboard';
  import Settings from '@lucide/svelte/icons/settings';
  import type { Snippet } from 'svelte';
  import { desktop } from '../../client/index.ts';
  import { CommandButton, commands } from '../../commands/index.ts';
  import { Button, ProblemView } from '../../ui/index.ts';
  import logo from '../../ui/logo.svg';
  import { getOpener } from './opener.svelte.ts';
  import PathField from './PathField.svelte';
  import RecentRepos from './RecentRepos.svelte';

  /** `children` are notices that need attention first. */
  let { version, children }: { version: string; children: Snippet } = $props();

  const opener = getOpener();
</script>

<main class="vstack">
  <div class="column vstack">
    <header class="hstack">
      <img src={logo} alt="" width="44" height="44" />
      <div>
        <h1>Assay</h1>
        <p class="muted">Review a branch on your own machine.</p>
      </div>
    </header>

    {@render children()}

    <section class="vstack" aria-label="Open a repository">
      {#if desktop}
        <div class="drop">
          <Button
            variant="primary"
            icon={FolderOpen}
            busy={opener.busy === 'folder'}
            onclick={() => commands.run('repo.open')}
          >
            Open repository…
          </Button>
          <p class="muted">or drop a folder on this window</p>
        </div>
      {:else}
        <PathField />
      {/if}
      {#if opener.problem && !opener.askingForPath}<ProblemView problem={opener.problem} />{/if}
    </section>

    <RecentRepos />

    <div class="demo spread">
      <div>
        <strong>New to Assay?</strong>
        <p class="muted small">Try a sample branch with real faults. No key needed.</p>
      </div>
      <Button icon={FlaskConical} busy={opener.busy === 'demo'} onclick={() => commands.run('repo.demo')}>
        Open the demo
      </Button>
    </div>
  </div>

  <footer class="muted small hstack">
    <span class="grow">Version {version}</span>
    <CommandButton command="help.shortcuts" icon={Keyboard} />
    <CommandButton command="settings.open" icon={Settings} />
  </footer>
</main>

<style>
  main {
    flex: 1;
    overflow: auto;
  }
  .column {
    flex: 1;
    align-self: center;
    gap: 24px;
    width: min(560px, 100% - 48px);
    padding: clamp(24px, 18vh, 200px) 0 24px;
  }
  header {
    gap: 12px;
  }
  h1 {
    font-size: var(--font-xl);
    line-height: 1.2;
  }
  section {
    gap: 12px;
  }
  .drop {
    display: grid;
    justify-items: center;
    gap: 8px;
    padding: 28px;
    border: 1px dashed var(--field-border);
    border-radius: var(--radius-lg);
  }
  .demo {
    gap: 16px;
    padding: 12px 12px 12px 16px;
    border-radius: var(--radius-lg);
    background: var(--panel);
  }
  footer {
    gap: 4px;
    padding: 8px 8px 8px 16px;
  }
</style>
