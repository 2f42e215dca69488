<script lang="ts">
  import Ban from '@lucide/svelte/icons/ban';
  import Check from '@lucide/svelte/icons/check';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import Copy from '@lucide/svelte/icons/copy';
  import ListRestart from '@lucide/svelte/icons/list-restart';
  import ListX from '@lucide/svelte/icons/list-x';
  import MessagesSquare from '@lucide/svelte/icons/messages-square';
  import Pencil from '@lucide/svelte/icons/pencil';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import type { DismissedFinding, Finding } from '#contract/finding.ts';
  import { printableName } from '#contract/printable.ts';
  import { placeOf, sourceWords, standingWords } from '#contract/review-wording.ts';
  import { canBeMuted } from '#contract/triage.ts';
  import { capitalised } from '#contract/wording.ts';
  import { Badge, copyText, IconButton, Prose, timeAgo } from '../../ui/index.ts';
  import { SuggestedFix } from '../chat/index.ts';
  import { getWorkspace } from '../workspace/index.ts';
  import Card from './Card.svelte';
  import CardAction from './CardAction.svelte';
  import DecisionForm from './DecisionForm.svelte';
  import { getFindings } from './findings.svelte.ts';
  import MuteMenu from './MuteMenu.svelte';
  import { SEVERITY_LOOKS } from './severity.ts';
  import SeverityIcon from './SeverityIcon.svelte';
  import { getTriage } from './triage.svelte.ts';

  /** `onfold` is given for a card that can shrink to one line. */
  let { finding, onfold }: { finding: Finding | DismissedFinding; onfold?: () => void } = $props();

  const workspace = getWorkspace();
  const triage = getTriage();
  const findings = getFindings();
  const { decisions } = findings;
  const { word, color } = $derived(SEVERITY_LOOKS[finding.severity]);
  const dismissal = $derived('reason' in finding ? finding : undefined);
  const standing = $derived(standingWords(finding));
  const groupSize = $derived(findings.findGroup(finding).length);
  const form = $derived(dismissal ? undefined : decisions.formOf(finding));

  function copy(): Promise<void> {
    const { title, body, scenario, fix } = finding;
    const parts = [`${placeOf(finding)}: ${title}`, body, scenario, fix?.diff];
    return copyText(parts.filter(Boolean).join('\n\n'), 'Finding copied');
  }
</script>

{#snippet actions()}
  {#if dismissal}
    <CardAction
      label={dismissal.mutedIn === undefined ? 'Reopen' : 'Unmute'}
      icon={RotateCcw}
      command="finding.dismiss"
      run={() => decisions.reopen(finding)}
    />
    {#if groupSize > 1 && dismissal.mutedIn === undefined}
      <CardAction
        label="Reopen all {groupSize}"
        icon={ListRestart}
        run={() => decisions.reopenGroup(finding)}
      />
    {/if}
  {:else}
    <CardAction
      label="Agree"
      icon={Check}
      command="finding.accept"
      pressed={finding.accepted === true}
      run={() => decisions.toggleAccepted(finding)}
    />
    <CardAction
      label="Dismiss"
      icon={Ban}
      command="finding.dismiss"
      run={() => decisions.begin(finding, 'dismiss')}
    />
    {#if groupSize > 1}
      <CardAction
        label="Dismiss all {groupSize}"
        icon={ListX}
        run={() => decisions.begin(finding, 'dismiss', true)}
      />
    {/if}
    {#if canBeMuted(finding)}<MuteMenu {finding} />{/if}
    <CardAction
      label="Edit"
      icon={Pencil}
      command="triage.edit"
      run={() => decisions.begin(finding, 'edit')}
    />
  {/if}
  <CardAction
    label="Ask the model"
    icon={MessagesSquare}
    command="triage.discuss"
    run={() => triage.discuss(finding)}
  />
{/snippet}

<Card
  id={finding.id}
  label="{dismissal ? 'Dismissed' : word}: {finding.title}"
  tone={color}
  onchoose={() => findings.choose(finding)}
  actions={form || !findings.canDecide(finding) ? undefined : actions}
>
  {#snippet head()}
    <SeverityIcon severity={finding.severity} />
    <strong style:color>{word}</strong>
    <span class="muted truncate grow" title={finding.model}>
      {finding.source === 'model' ? '' : `${finding.rule} · `}{sourceWords(finding)}
    </span>
    {#if finding.original}
      <Badge title="It was: {finding.original.severity}, {finding.original.title}">Edited</Badge>
    {/if}
    {#if finding.accepted}<Badge tone="accent">Agreed</Badge>{/if}
    {#if dismissal}<Badge>Dismissed</Badge>{/if}
    {#if onfold && !form}<IconButton
        icon={ChevronUp}
        label="Fold this finding"
        size="small"
        onclick={onfold}
      />{/if}
    <IconButton
      icon={Copy}
      label="Copy this finding"
      size="small"
      style="margin-right: -8px"
      onclick={copy}
    />
  {/snippet}

  {#if form?.action !== 'edit'}
    <strong class={[dismissal && 'muted']}><Prose text={finding.title} /></strong>
    {#if dismissal}
      <p>
        <span class="muted">{dismissal.who}, {timeAgo(dismissal.at)}:</span>
        <Prose text={dismissal.reason} />
      </p>
    {:else}
      {#if finding.body}<p><Prose text={finding.body} /></p>{/if}
      {#if finding.scenario}<p>
          <span class="muted">How it fails:</span>
          <Prose text={finding.scenario} />
        </p>{/if}
      {#if finding.definitions}
        <p class="definitions">
          {#each finding.definitions as { name, ...place } (place.side)}
            <button
              class="link"
              title="{name} at {printableName(placeOf(place))}"
              onclick={() =>
                workspace.open({
                  ...place,
                  endColumn: place.column + name.length,
                  preview: true,
                  focus: true,
                })}
            >
              {place.side === 'base' ? 'Old' : 'New'} definition
            </button>
          {/each}
        </p>
      {/if}
      {#if finding.alsoAt}
        <p>
          <span class="muted">Also at</span>
          {#each finding.alsoAt as place (placeOf(place))}
            <button class="place link" onclick={() => workspace.open({ ...place, preview: true })}>
              {printableName(placeOf(place))}
            </button>
          {/each}
        </p>
      {/if}
      {#if standing}<p class="muted small">{capitalised(standing)}.</p>{/if}
      {#if finding.fix}<div class="below">
          <SuggestedFix edits={finding.fix.edits} progress="whole" />
        </div>{/if}
    {/if}
  {/if}
  {#if form}<div class={[form.action === 'dismiss' && 'below']}><DecisionForm {finding} {form} /></div>{/if}
</Card>

<style>
  .place {
    margin-right: 8px;
  }
  .definitions {
    display: flex;
    gap: 16px;
  }
  .below {
    margin-top: 6px;
  }
  p {
    white-space: pre-wrap;
  }
</style>
