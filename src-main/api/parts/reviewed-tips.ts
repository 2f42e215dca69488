import { ReviewedTips } from '../../engine/triage/index.ts';
import { appPart } from '../app.ts';
import { openStore } from './store.ts';

export const reviewedTipsOf = appPart((app) => new ReviewedTips(openStore(app), app.home));
