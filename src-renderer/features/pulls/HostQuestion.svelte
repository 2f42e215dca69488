<script lang="ts">
  import { forgeUrlsOf, withForgeUrls } from '#contract/forges.ts';
  import { client, Resource, settings } from '../../client/index.ts';
  import { Button, Loaded, Notice, toastProblem } from '../../ui/index.ts';

  let { asked, onanswer }: { asked: { repo: string; pull?: string }; onanswer?: () => void } = $props();

  const question = new Resource(async (signal) => {
    const [url, forges] = await Promise.all([
      client.pulls.unknownHost(asked, { signal }),
      client.pulls.forges(undefined, { signal }),
    ]);
    return { url, forges };
  });

  async function answer(kind: string, url: string): Promise<void> {
    const { current } = settings;
    await settings.update(withForgeUrls(current, kind, [...forgeUrlsOf(current, kind), url]));
    onanswer?.();
  }
</script>

<Loaded resource={question}>
  {#snippet children({ url, forges })}
    {#if url !== null}
      <Notice>
        <p>What kind of server is <strong>{url}</strong>?</p>
        <p class="muted">Assay sends it nothing until you say. For Forgejo, choose Gitea.</p>
        {#snippet actions()}
          {#each forges as { kind, name } (kind)}
            <Button size="small" onclick={() => answer(kind, url).catch(toastProblem)}>{name}</Button>
          {/each}
        {/snippet}
      </Notice>
    {/if}
  {/snippet}
</Loaded>
