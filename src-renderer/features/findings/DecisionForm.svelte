<script lang="ts">
  import type { Finding, Wording } from '#contract/finding.ts';
  import { Button, Checkbox, TextInput } from '../../ui/index.ts';
  import CardForm from './CardForm.svelte';
  import type { Form } from './decisions.svelte.ts';
  import { getFindings } from './findings.svelte.ts';
  import SeveritySelect from './SeveritySelect.svelte';

  const USUAL_REASONS = ['False positive', 'Intended', 'Out of scope'];

  let { finding, form }: { finding: Finding; form: Form } = $props();
  const findings = getFindings();
  const { decisions } = findings;
  const groupSize = $derived(findings.findGroup(finding).length);
  const shared = $derived({
    id: finding.id,
    problem: decisions.problems.get(finding.id),
    onsubmit: () => decisions.submit(finding, form),
    oncancel: () => decisions.cancel(finding),
  });
</script>

{#if form.action === 'dismiss'}
  {const { reason, wholeGroup = false } = $derived(form)}
  {const dismissal = $derived({ action: 'dismiss', reason, wholeGroup } as const)}
  <CardForm {...shared} action="Dismiss" isUntouched={reason === ''}>
    <TextInput
      data-autofocus
      aria-label="Reason"
      placeholder="Why does it not count?"
      bind:value={() => reason, (reason) => decisions.setForm(finding, { ...dismissal, reason })}
    />
    {#if groupSize > 1}
      <div class="small">
        <Checkbox
          bind:checked={
            () => wholeGroup, (wholeGroup) => decisions.setForm(finding, { ...dismissal, wholeGroup })
          }
        >
          Dismiss all {groupSize} findings with this cause
        </Checkbox>
      </div>
    {/if}
    {#snippet extras()}
      {#each USUAL_REASONS as usual (usual)}
        <Button
          size="small"
          class="small"
          onclick={() =>
            decisions.submit(finding, {
              ...dismissal,
              reason: reason.trim() ? `${usual}: ${reason.trim()}` : usual,
            })}
        >
          {usual}
        </Button>
      {/each}
    {/snippet}
  </CardForm>
{:else}
  {const { severity, title, body } = $derived(form.wording)}
  {const reword = (change: Partial<Wording>): void =>
    decisions.setForm(finding, { action: 'edit', wording: { severity, title, body, ...change } })}
  <CardForm
    {...shared}
    action="Save"
    isUntouched={severity === finding.severity && title === finding.title && body === finding.body}
  >
    <TextInput data-autofocus aria-label="Title" bind:value={() => title, (title) => reword({ title })} />
    <textarea class="field" aria-label="Details" bind:value={() => body, (body) => reword({ body })}
    ></textarea>
    {#snippet extras()}
      <SeveritySelect bind:value={() => severity, (severity) => reword({ severity })} />
      {#if finding.original}
        <Button size="small" variant="ghost" onclick={() => decisions.restoreWording(finding)}>
          Restore original
        </Button>
      {/if}
    {/snippet}
  </CardForm>
{/if}
