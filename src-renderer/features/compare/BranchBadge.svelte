<script lang="ts">
  import type { BranchKey } from '#contract/compare.ts';
  import { Badge } from '../../ui/index.ts';

  let { branch }: { branch: BranchKey } = $props();
</script>

<!-- Round, so that it is not taken for a file's status. -->
<Badge tone={branch === 'a' ? 'accent' : 'warning'} style="width: 16px; border-radius: 50%">
  {branch.toUpperCase()}
</Badge>
