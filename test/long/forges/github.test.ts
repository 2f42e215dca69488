import { defineScenarios } from '../../support/forges/scenarios.ts';
import { githubDriver } from '../../support/github/driver.ts';

defineScenarios(githubDriver);
