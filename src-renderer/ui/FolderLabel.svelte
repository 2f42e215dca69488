<script lang="ts">
  /** Where it does not fit, it gives up whole folders from the start, and then the end of the last one. */
  let { folder }: { folder: string } = $props();
  // Each name keeps the slash before it, so that what is left reads "…/name".
  const names = $derived(folder.split(/(?=[/\\].)/));
</script>

<span class="folder truncate muted">
  <span class="visually-hidden">{folder}</span><bdi dir="ltr" aria-hidden="true">
    {#each names as name, index (index)}<span class="truncate" data-name={name}></span>{/each}
  </bdi>
</span>

<style>
  .folder {
    position: relative;
    direction: rtl;
  }
  /* An ellipsis never cuts into an inline block. The text is drawn, so that it is read and copied only once. */
  [data-name] {
    display: inline-block;
    max-width: 100%;
    vertical-align: top;
  }
  [data-name]::before {
    content: attr(data-name);
  }
</style>
