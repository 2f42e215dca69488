<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import X from '@lucide/svelte/icons/x';
  import Button from './Button.svelte';
  import { toastProblem, type Toast } from './feedback.svelte.ts';
  import IconButton from './IconButton.svelte';
  import Prose from './Prose.svelte';

  let { toast, ondismiss }: { toast: Toast; ondismiss: () => void } = $props();
  let held = $state(false);

  $effect(() => {
    if (toast.sticky || held) return;
    const timer = setTimeout(ondismiss, toast.action ? 8000 : 4000);
    return () => clearTimeout(timer);
  });

  function act(): void {
    Promise.resolve(toast.action?.run()).catch(toastProblem);
    ondismiss();
  }
</script>

<div
  class="toast floating hstack"
  role="group"
  onpointerenter={() => (held = true)}
  onpointerleave={() => (held = false)}
  onfocusin={() => (held = true)}
  onfocusout={() => (held = false)}
>
  {#if toast.problem}<CircleAlert size={16} color="var(--danger)" />{/if}
  <div class="text">
    <p><Prose text={toast.message} /></p>
    {#if toast.problem}<p class="muted small"><Prose text={toast.problem.hint} /></p>{/if}
  </div>
  {#if toast.action}<Button size="small" onclick={act}>{toast.action.label}</Button>{/if}
  <IconButton icon={X} label="Dismiss" size="small" onclick={ondismiss} />
</div>

<style>
  .toast {
    padding: 6px 6px 6px 12px;
    pointer-events: auto;
  }
  .text {
    overflow-wrap: anywhere;
  }
</style>
