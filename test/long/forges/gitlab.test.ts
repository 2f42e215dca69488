import { defineScenarios } from '../../support/forges/scenarios.ts';
import { gitlabDriver } from '../../support/gitlab/driver.ts';

defineScenarios(gitlabDriver);
