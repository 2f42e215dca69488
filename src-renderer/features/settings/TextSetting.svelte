<script lang="ts">
  import { onDestroy, type Snippet } from 'svelte';
  import { problemOf } from '#contract/errors.ts';
  import { TextInput, toastProblem } from '../../ui/index.ts';
  import { fieldSaves, invalid } from './edits.ts';
  import Row from './Row.svelte';

  interface Props {
    label: string;
    value: string | number | undefined;
    placeholder?: string;
    help?: string;
    disabled?: boolean;
    /** Makes it a text area. */
    rows?: number;
    /** Called with the trimmed text when the field is left. What it throws is shown under the field. */
    onsave: (text: string) => Promise<void>;
    children?: Snippet;
  }

  let { label, value, placeholder, help, disabled, rows, onsave, children }: Props = $props();

  const id = $props.id();
  let draft = $state<string>();
  let error = $state<string>();
  let submitted: string | undefined;

  const shown = (): string => draft ?? String(value ?? '');
  const type = (text: string): void => void (draft = text);

  async function save(): Promise<void> {
    const text = draft;
    if (text === undefined || text === submitted) return;
    submitted = text;
    await onsave(text.trim());
    error = undefined;
    if (draft === text) draft = submitted = undefined;
  }

  function onchange(): void {
    const saving = save().catch((failure: unknown) => (error = problemOf(failure).message));
    fieldSaves.set(
      id,
      saving.then(() => (error === undefined ? null : label)),
    );
  }

  const attributes = $derived({
    id,
    placeholder,
    disabled,
    'aria-invalid': error !== undefined,
    'aria-describedby': `${id}-help`,
    onchange,
  });

  onDestroy(() => {
    fieldSaves.delete(id);
    if (error !== undefined && draft === submitted) toastProblem(invalid(`${label} was not saved.`, error));
    // Escape closes the dialog without leaving the field.
    else save().catch(toastProblem);
  });
</script>

<Row {label} control={id} {help} {error}>
  {#if rows}
    <textarea class="field mono" {rows} spellcheck="false" {...attributes} bind:value={shown, type}
    ></textarea>
  {:else}
    <TextInput {...attributes} bind:value={shown, type} />
  {/if}
  {@render children?.()}
</Row>

<style>
  textarea {
    padding-block: 6px;
    line-height: var(--code-line-height);
    resize: vertical;
  }
</style>
