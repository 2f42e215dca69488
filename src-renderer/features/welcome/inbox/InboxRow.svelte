<script lang="ts">
  import Bot from '@lucide/svelte/icons/bot';
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import GitPullRequest from '@lucide/svelte/icons/git-pull-request';
  import Pencil from '@lucide/svelte/icons/pencil';
  import { describeItem, type InboxItem } from '#contract/inbox.ts';
  import { Badge, IconButton, timeAgo, type Tone } from '../../../ui/index.ts';

  const CI_TONES = { passed: 'success', failed: 'danger', running: 'warning' } satisfies Record<string, Tone>;
  const TARGET_ICONS = { branch: GitBranch, uncommitted: Pencil, pull: GitPullRequest };

  let { item, onopen, onhide }: { item: InboxItem; onopen: () => void; onhide: () => void } = $props();

  const { request, pull } = $derived(item);
  const words = $derived(describeItem(item));
  const Glyph = $derived(request ? Bot : TARGET_ICONS[item.target.kind]);
  const detail = $derived(
    [
      item.repo.split(/[/\\]/).at(-1),
      pull && `${pull.forge.sign}${pull.number} by ${pull.author}`,
      item.at && `${request ? 'asked' : pull ? 'updated' : 'opened'} ${timeAgo(item.at)}`,
      words.uncommitted,
      request && (request.message ? `${request.agent}: ${request.message}` : request.agent),
    ]
      .filter(Boolean)
      .join(' · '),
  );
</script>

<li class="action-row">
  <button class="open" title={item.repo} onclick={onopen}>
    <Glyph size={16} color="var(--text-muted)" />
    <span class="vstack names">
      <span class="hstack">
        <strong class="truncate">{pull?.title ?? item.branch}</strong>
        {#if words.moved}<Badge tone="accent">{words.moved}</Badge>{/if}
        {#if pull?.ci}<Badge tone={CI_TONES[pull.ci]}>{words.ci}</Badge>{/if}
        {#if words.decision}
          <Badge tone={item.decision === 'approve' ? 'success' : 'warning'}>{words.decision}</Badge>
        {/if}
      </span>
      <span class="truncate muted small">{detail}</span>
    </span>
    <span class="vstack counts small numeric">
      {#if words.progress}<span class="muted">{words.progress}</span>{/if}
      {#if words.comments}<span>{words.comments}</span>{/if}
    </span>
  </button>
  <IconButton icon={EyeOff} size="small" label="Hide {item.branch} until it changes" onclick={onhide} />
</li>

<style>
  .open {
    display: flex;
    flex: 1;
    align-items: center;
    gap: 10px;
    min-width: 0;
    height: 48px;
    padding: 0 8px;
    border-radius: var(--radius);
    text-align: left;
    white-space: nowrap;
  }
  .names {
    flex: 1;
    min-width: 0;
  }
  .counts {
    align-items: end;
  }
</style>
