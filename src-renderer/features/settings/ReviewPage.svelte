<script lang="ts">
  import { EFFORT_CHOICES, EFFORT_MEANINGS } from '#contract/review-wording.ts';
  import type { Settings } from '#contract/settings.ts';
  import { settings } from '../../client/index.ts';
  import { Segmented, toastProblem, type Choice } from '../../ui/index.ts';
  import { edit, invalid } from './edits.ts';
  import Row from './Row.svelte';
  import TextSetting from './TextSetting.svelte';

  const PROMPTS: Choice<Settings['reviewPrompt']>[] = [
    { value: 'auto', label: 'Automatic' },
    { value: 'manifest', label: 'Manifest' },
    { value: 'embedded', label: 'Whole diff' },
  ];

  function dollarsFrom(text: string): number | null {
    if (text === '') return null;
    if (/^\$?\d*\.?\d+$/.test(text)) return Number(text.replace('$', ''));
    throw invalid('Enter an amount in US dollars, such as 5 or 0.50.');
  }

  const choose = (choice: Partial<Pick<Settings, 'reviewPrompt' | 'reviewEffort'>>): void =>
    void edit(() => choice).catch(toastProblem);
</script>

<h3>AI review</h3>
<TextSetting
  label="Spending cap"
  value={settings.current.reviewMaxCostUsd}
  help="US dollars for one AI review. One that reaches it stops as incomplete, and can be resumed."
  onsave={(text) => edit(() => ({ reviewMaxCostUsd: dollarsFrom(text) }))}
/>
<Row label="Effort" help={EFFORT_MEANINGS[settings.current.reviewEffort]}>
  <Segmented
    label="Effort"
    options={EFFORT_CHOICES}
    bind:value={() => settings.current.reviewEffort, (reviewEffort) => choose({ reviewEffort })}
  />
</Row>
<Row
  label="Reviewers get"
  help="Automatic sends the whole diff where the provider’s cache makes that cheap. With a manifest, reviewers fetch what they need."
>
  <Segmented
    label="Reviewers get"
    options={PROMPTS}
    bind:value={() => settings.current.reviewPrompt, (reviewPrompt) => choose({ reviewPrompt })}
  />
</Row>
