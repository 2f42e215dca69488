<script lang="ts">
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import FolderOpen from '@lucide/svelte/icons/folder-open';
  import Keyboard from '@lucide/svelte/icons/keyboard';
  import Settings from '@lucide/svelte/icons/settings';
  import { desktop } from '../../client/index.ts';
  import { CommandButton, commands } from '../../commands/index.ts';
  import { Button, ProblemView } from '../../ui/index.ts';
  import logo from '../../ui/logo.svg';
  import { Inbox } from './inbox/inbox.svelte.ts';
  import InboxList from './inbox/InboxList.svelte';
  import { getOpener } from './opener.svelte.ts';
  import PathField from './PathField.svelte';
  import RecentRepos from './RecentRepos.svelte';

  let { version }: { version: string } = $props();

  const opener = getOpener();
  const inbox = new Inbox();
  const hasRepos = $derived(inbox.repos.length > 0);
</script>

<main class="vstack">
  <!-- The layout depends on what is stored, which takes a moment to arrive. -->
  {#if inbox.stored.value || inbox.stored.problem}
    <div class={['page', { hasRepos }]}>
      <div class="column vstack">
        <header class="hstack">
          <img src={logo} alt="" width="44" height="44" />
          <div>
            <h1>Assay</h1>
            <p class="muted">Review a branch on your own machine.</p>
          </div>
        </header>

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

        {#if inbox.stored.problem}<ProblemView
            problem={inbox.stored.problem}
            onretry={inbox.stored.reload}
          />{/if}
        {#if hasRepos}<RecentRepos {inbox} />{/if}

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
      {#if hasRepos}<InboxList {inbox} />{/if}
    </div>
  {/if}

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
  .page {
    display: grid;
    align-items: start;
    align-self: center;
    gap: 32px 56px;
    width: min(560px, 100% - 48px);
    padding: clamp(24px, 18vh, 200px) 0 24px;
  }
  .hasRepos {
    padding-top: clamp(24px, 7vh, 80px);
  }
  @media (width >= 900px) {
    .hasRepos {
      grid-template-columns: minmax(300px, 3fr) minmax(0, 5fr);
      width: min(1120px, 100% - 80px);
    }
  }
  .column {
    gap: 24px;
    min-width: 0;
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
    margin-top: auto;
    gap: 4px;
    padding: 8px 8px 8px 16px;
  }
</style>
