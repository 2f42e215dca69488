<script lang="ts">
  import { tick, type Snippet } from 'svelte';
  import type { Attachment } from 'svelte/attachments';
  import type { Problem } from '#contract/errors.ts';
  import { Button, isSaidInBanner, Kbd, Notice, Prose } from '../../ui/index.ts';
  import { getTriage } from './triage.svelte.ts';

  interface Props {
    /** The id of the card that holds the form. */
    id: string;
    /** A verb, for the button that sends the form. */
    action: string;
    cancelLabel?: string;
    problem: Problem | undefined;
    /** Escape closes a form only when that loses nothing. Otherwise it just returns to the code. */
    isUntouched: boolean;
    onsubmit: () => unknown;
    oncancel: () => void;
    /** The field marked `data-autofocus` takes the focus. */
    children: Snippet;
    /** Controls to show before the buttons. */
    extras?: Snippet;
  }

  let {
    id,
    action,
    cancelLabel = 'Cancel',
    problem,
    isUntouched,
    onsubmit,
    oncancel,
    children,
    extras,
  }: Props = $props();
  const triage = getTriage();

  /** The editor puts a card on the page only once its file is loaded and its lines are near the screen. */
  const takeFocus: Attachment<HTMLElement> = (form) => {
    if (triage.focusId !== id) return undefined;
    const attempt = (): void => {
      if (triage.focusId !== id || !form.checkVisibility()) return;
      const field = form.querySelector<HTMLInputElement>('[data-autofocus]');
      triage.focusId = undefined;
      field?.focus({ preventScroll: true });
      field?.setSelectionRange(field.value.length, field.value.length);
      form.scrollIntoView({ block: 'nearest' });
    };
    const sizes = new ResizeObserver(attempt);
    sizes.observe(form);
    // Not a frame later, or the first letters typed would run as commands.
    void tick().then(attempt);
    return () => sizes.disconnect();
  };

  function onkeydown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) onsubmit();
    else if (event.key !== 'Escape') return;
    else if (isUntouched) oncancel();
    else triage.focusCode();
    event.preventDefault();
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions (the keys come from its fields) -->
<form
  class="one-column"
  {onkeydown}
  onsubmit={(event) => {
    event.preventDefault();
    onsubmit();
  }}
  {@attach takeFocus}
>
  {@render children()}
  {#if problem && isSaidInBanner(problem)}
    <p class="small text-warning" role="alert">Not saved yet. Keep this window open.</p>
  {:else if problem}<Notice tone="danger">
      <p><Prose text="{problem.message} {problem.hint}" /></p>
    </Notice>{/if}
  <div class="buttons hstack-tight">
    {@render extras?.()}
    <div class="end hstack-tight at-end">
      <span aria-hidden="true"><Kbd keys="$mod+Enter" /></span>
      <Button size="small" variant="primary" type="submit">{action}</Button>
      <Button size="small" onclick={oncancel}>{cancelLabel}</Button>
    </div>
  </div>
</form>

<style>
  form {
    gap: 8px;
    margin-top: 2px;
    scroll-margin: 32px 0 20px;
  }
  form :global(textarea) {
    min-height: 54px;
    max-height: 40vh;
    padding-block: 6px;
    resize: none;
    field-sizing: content;
  }
  .buttons,
  .end {
    flex-wrap: wrap;
  }
  span {
    display: flex;
  }
  @container card (width < 400px) {
    span {
      display: none;
    }
  }
</style>
