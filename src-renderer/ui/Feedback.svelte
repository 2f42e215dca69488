<script lang="ts">
  import Button from './Button.svelte';
  import Dialog from './Dialog.svelte';
  import { feedback } from './feedback.svelte.ts';
  import Prose from './Prose.svelte';
  import ToastCard from './ToastCard.svelte';
</script>

<section class="vstack" aria-label="Notifications">
  {#each feedback.toasts as toast (toast.id)}
    <ToastCard {toast} ondismiss={() => feedback.dismiss(toast.id)} />
  {/each}
</section>

<div class="visually-hidden" aria-live="polite">
  {#key feedback.announcement}<p>{feedback.announcement.text}</p>{/key}
</div>

{#if feedback.question}
  <Dialog title={feedback.question.title} onclose={() => feedback.question?.answer(false)}>
    <p><Prose text={feedback.question.message} /></p>
    {#snippet footer()}
      <Button onclick={() => feedback.question?.answer(false)}>Cancel</Button>
      <Button
        variant={feedback.question?.danger ? 'danger' : 'primary'}
        data-autofocus
        onclick={() => feedback.question?.answer(true)}
      >
        {feedback.question?.action}
      </Button>
    {/snippet}
  </Dialog>
{/if}

<style>
  section {
    position: fixed;
    bottom: 36px;
    left: 50%;
    z-index: var(--layer-popup);
    align-items: center;
    gap: 8px;
    width: min(520px, 100vw - 32px);
    translate: -50%;
    pointer-events: none;
  }
  /* A tall dialog has its buttons where the toasts would be. */
  @media (height < 800px) {
    :global(body:has([role='dialog'])) section {
      top: 8px;
      bottom: auto;
    }
  }
</style>
