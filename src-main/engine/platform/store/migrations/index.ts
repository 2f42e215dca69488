import { repositories } from './001-repositories.ts';
import { chat } from './002-chat.ts';
import { reviews } from './003-reviews.ts';
import { progress } from './004-progress.ts';
import { triage } from './005-triage.ts';
import { reviewNames } from './006-review-names.ts';

/** `user_version` counts how many of these have run. A released one is never edited: add another. */
export const MIGRATIONS: readonly string[] = [repositories, chat, reviews, progress, triage, reviewNames];
