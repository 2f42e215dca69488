CREATE TABLE repositories (
    root TEXT PRIMARY KEY,
    opened_at TEXT,
    preferred_mode TEXT
  ) STRICT;
INSERT INTO repositories VALUES ('{{root}}', '2027-01-01T05:25:31.483Z', 'readOnly');
CREATE TABLE branch_bases (
    root TEXT NOT NULL,
    branch TEXT NOT NULL,
    choice TEXT NOT NULL,
    PRIMARY KEY (root, branch)
  ) STRICT;
INSERT INTO branch_bases VALUES ('{{root}}', 'feat', '{"kind":"divergence","ref":"main","head":"a177f0e78179461b30abff128b5ea433f63cfe06"}');
CREATE TABLE view_state (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
  ) STRICT;
INSERT INTO view_state VALUES ('panes', '[20,50,30]');
CREATE TABLE conversations (
    id TEXT PRIMARY KEY,
    root TEXT NOT NULL,
    branch TEXT NOT NULL,
    title TEXT NOT NULL,
    updated_at TEXT NOT NULL,
    memory TEXT NOT NULL
  ) STRICT;
INSERT INTO conversations VALUES ('5881a2e7-7268-4d1b-ac94-281c95bc1ae9', '{{root}}', 'feat', 'Is the rate right?', '2027-01-01T05:25:35.288Z', '{"version":1,"compacted":null,"cache":{"model":"anthropic/claude-sonnet-5-6","sentAt":1798781135288,"sections":[{"name":"Instructions","digest":"E9T312h45QXOBuu9xNxK89aNJRU=","age":0,"graduated":false,"cache":false},{"name":"Symbol map","digest":"FpLGML7ikA7XM+ASsuVegtXNvQY=","age":0,"graduated":false,"cache":true},{"name":"File tree","digest":"A9vWNUi9xM/UDqzFldCvhimFtBc=","age":0,"graduated":false,"cache":false},{"name":"Review summary","digest":"FFHgbDnXWKGftTJHY8zffMRNeRg=","age":0,"graduated":false,"cache":false},{"name":"Pre-change symbol map","digest":"XeDgUu0lF8TT1Q8OfcVPRakkidw=","age":0,"graduated":false,"cache":true},{"name":"Prompt","digest":"f1rHftDC4CGlaL2qSyRQeIJqaek=","age":0,"graduated":false,"cache":true}]}}');
CREATE INDEX conversations_by_branch ON conversations (root, branch);
CREATE TABLE chat_messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    conversation_id TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    role TEXT NOT NULL,
    text TEXT NOT NULL,
    replaced INTEGER NOT NULL DEFAULT 0,
    writer_pid INTEGER,
    written_at INTEGER NOT NULL,
    usage TEXT,
    body TEXT NOT NULL
  ) STRICT;
INSERT INTO chat_messages VALUES (1, '5881a2e7-7268-4d1b-ac94-281c95bc1ae9', 'user', 'Is the rate right?', 0, NULL, 1798781135100, NULL, '{"version":1,"message":{"role":"user","id":0,"createdAt":"2027-01-01T05:25:35.030Z","text":"Is the rate right?","quotes":[],"files":[],"urls":[]}}');
INSERT INTO chat_messages VALUES (2, '5881a2e7-7268-4d1b-ac94-281c95bc1ae9', 'assistant', 'See src/tax.ts:2.', 0, NULL, 1798781135307, '{"requests":2,"inputTokens":3282,"cacheReadTokens":1606,"cacheWriteTokens":1676,"outputTokens":18,"costUsd":0.0045306}', '{"version":1,"message":{"role":"assistant","id":2,"createdAt":"2027-01-01T05:25:35.099Z","model":"anthropic/claude-sonnet-5-6","parts":[{"type":"tool","call":{"id":"call-0","name":"read_file","label":"Read src/tax.ts","state":"done","result":"1\texport function taxOn(net: number) {\n2\t  const rate = 2;\n3\t  return (net * rate) / 100;\n4\t}"}},{"type":"text","text":"See src/tax.ts:2."}],"state":"complete","notices":[],"citations":[{"text":"src/tax.ts:2","target":{"path":"src/tax.ts","side":"tip","line":2,"endLine":2}}],"usage":{"requests":2,"inputTokens":3282,"cacheReadTokens":1606,"cacheWriteTokens":1676,"outputTokens":18,"costUsd":0.0045306}}}');
CREATE INDEX chat_messages_by_conversation ON chat_messages (conversation_id);
CREATE TABLE chat_snippets (
    id TEXT PRIMARY KEY,
    label TEXT NOT NULL,
    text TEXT NOT NULL
  ) STRICT;
INSERT INTO chat_snippets VALUES ('user-01379196-9188-4e3b-b797-b2f4d20dbc6e', 'Rounding', 'Check the rounding.');
CREATE TABLE fetched_pages (
    url TEXT PRIMARY KEY,
    fetched_at TEXT NOT NULL,
    title TEXT NOT NULL,
    text TEXT NOT NULL,
    cut INTEGER NOT NULL
  ) STRICT;
INSERT INTO fetched_pages VALUES ('http://127.0.0.1:40053/rates', '2027-01-01T05:25:23.022Z', '127.0.0.1:40053/rates', 'Rates', 0);
CREATE TABLE applied_fixes (
    id TEXT PRIMARY KEY,
    root TEXT NOT NULL,
    edits_key TEXT NOT NULL,
    record TEXT NOT NULL
  ) STRICT;
INSERT INTO applied_fixes VALUES ('81caeba5-17c4-4cdc-a44a-15153ad37627', '{{root}}', '955b039812fb65b84c0c8c816de7d98744d8df7d9ac87d8c8a29143bb9c3dbcc', '{"version":1,"fix":{"id":"81caeba5-17c4-4cdc-a44a-15153ad37627","target":"workingTree","location":"{{root}}","paths":["src/tax.ts"]},"branch":"feat","rewrites":[{"path":"src/tax.ts","before":"export function taxOn(net: number) {\n  const rate = 2;\n  return (net * rate) / 100;\n}\n","after":"export function taxOn(net: number) {\n  const rate = 20;\n  return (net * rate) / 100;\n}\n"}],"commit":null}');
CREATE TABLE review_runs (
    id TEXT PRIMARY KEY,
    root TEXT NOT NULL,
    branch TEXT NOT NULL,
    trees TEXT NOT NULL,
    writer_pid INTEGER NOT NULL,
    summary TEXT NOT NULL,
    result TEXT
  ) STRICT;
INSERT INTO review_runs VALUES ('8e239e8e-6398-4fa3-af73-7181ef888a81', '{{root}}', 'feat', '7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb', 6525, '{"id":"8e239e8e-6398-4fa3-af73-7181ef888a81","status":"finished","source":"assay","startedAt":"2027-01-01T05:25:27.467Z","finishedAt":"2027-01-01T05:25:30.334Z","branch":"feat","base":"eca9a8a4aaa1e2bd3248d02728daa41bb4a2b51d","tip":"a177f0e78179461b30abff128b5ea433f63cfe06","options":{"useModel":true},"outcome":{"verdict":"conditional","scope":"full","model":"anthropic/claude-sonnet-5-6","findings":{"critical":0,"warning":2,"suggestion":1,"question":0},"costUsd":0.019044}}', '{"version":1,"verdict":"conditional","mergeReady":false,"branch":"feat","baseRef":"main","base":"eca9a8a4aaa1e2bd3248d02728daa41bb4a2b51d","tip":"a177f0e78179461b30abff128b5ea433f63cfe06","commits":1,"files":[{"path":"src/discount.ts","status":"added","kind":"code","additions":1,"deletions":0},{"path":"src/legacy.ts","status":"deleted","kind":"code","additions":0,"deletions":3},{"path":"src/tax.ts","status":"modified","kind":"code","additions":1,"deletions":1}],"dependencies":[],"symbols":[{"name":"discountFor","container":null,"kind":"function","change":"added","path":"src/discount.ts","side":"tip","line":1,"signature":"export const discountFor = (years: number)"},{"name":"oldRounding","container":null,"kind":"function","change":"removed","path":"src/legacy.ts","side":"base","line":1,"signature":"export function oldRounding(value: number)"},{"name":"taxOn","container":null,"kind":"function","change":"body","path":"src/tax.ts","side":"tip","line":1,"signature":"export function taxOn(net: number)"}],"scope":"full","effort":"standard","runId":"8e239e8e-6398-4fa3-af73-7181ef888a81","source":"assay","model":"anthropic/claude-sonnet-5-6","issue":null,"findings":[{"id":"5e3c948bc2dcc8e9","rule":"correctness","source":"model","severity":"warning","title":"Fault in Math.min(years, 5) * 17","body":"It is wrong.","scenario":"With an empty list it throws.","reviewers":["correctness"],"model":"anthropic/claude-sonnet-5-6","path":"src/discount.ts","side":"tip","line":1,"endLine":1,"code":"export const discountFor = (years: number) => Math.min(years, 5) * 17;","confirmation":"Nothing guards it."},{"id":"143253249a5dcb99","rule":"correctness","source":"model","severity":"warning","title":"Fault in const rate = 2;","body":"It is wrong.","scenario":"With an empty list it throws.","reviewers":["correctness"],"model":"anthropic/claude-sonnet-5-6","path":"src/tax.ts","side":"tip","line":2,"endLine":2,"code":"  const rate = 2;","confirmation":"Nothing guards it."},{"id":"21030eba7e4b5263","rule":"missing-tests","source":"static","severity":"suggestion","path":"src/discount.ts","side":"tip","line":1,"endLine":1,"title":"No test reaches `discountFor`, `taxOn`","body":"The change adds or alters `discountFor`, `taxOn`, in 2 files. No test names them, or anything that uses them. A test that drives the program from outside would not be seen."}],"notes":[],"incomplete":[],"passes":[{"id":"security","label":"Security","layer":"security","status":"done","groups":1,"groupsDone":1,"groupsReused":0,"detail":null},{"id":"correctness","label":"Correctness","layer":"quality","status":"done","groups":1,"groupsDone":1,"groupsReused":0,"detail":null},{"id":"performance","label":"Performance","layer":"quality","status":"done","groups":1,"groupsDone":1,"groupsReused":0,"detail":null},{"id":"maintainability","label":"Maintainability","layer":"quality","status":"done","groups":1,"groupsDone":1,"groupsReused":0,"detail":null},{"id":"reliability","label":"Reliability","layer":"quality","status":"done","groups":1,"groupsDone":1,"groupsReused":0,"detail":null},{"id":"checklists","label":"Checklists","layer":"quality","status":"done","groups":1,"groupsDone":1,"groupsReused":0,"detail":null},{"id":"testing","label":"Testing","layer":"testing","status":"done","groups":1,"groupsDone":1,"groupsReused":0,"detail":null},{"id":"second-look","label":"Second look","layer":"quality","status":"done","groups":1,"groupsDone":1,"groupsReused":0,"detail":null}],"requirements":[],"rules":[],"checklists":[{"id":"security","name":"Security","criteria":[{"id":"security-1","text":"Outside input reaches a query, shell command, file path or page only as a parameter, or escaped for it.","status":"not-applicable","explanation":"No such code.","evidence":[]},{"id":"security-2","text":"Each new entry point checks who is calling, and that they may act on that object.","status":"not-applicable","explanation":"No such code.","evidence":[]},{"id":"security-3","text":"No credential or personal data is written to source, logs, URLs or error messages.","status":"not-applicable","explanation":"No such code.","evidence":[]},{"id":"security-4","text":"Outside data is not evaluated, deserialised into objects or fetched as a URL without a limit on what it can be.","status":"not-applicable","explanation":"No such code.","evidence":[]},{"id":"security-5","text":"Tokens, password hashes and TLS use the platform''s secure functions, with verification left on.","status":"not-applicable","explanation":"No such code.","evidence":[]}]},{"id":"performance","name":"Performance","criteria":[{"id":"performance-1","text":"No query or network call runs once per item where one call could serve them all.","status":"not-applicable","explanation":"No such code.","evidence":[]},{"id":"performance-2","text":"No loop over data that can grow searches or copies that data again on each pass.","status":"not-applicable","explanation":"No such code.","evidence":[]},{"id":"performance-3","text":"Reads, caches and queues that can grow have a limit.","status":"not-applicable","explanation":"No such code.","evidence":[]},{"id":"performance-4","text":"No blocking call is added to an event loop, a UI thread or a held lock.","status":"not-applicable","explanation":"No such code.","evidence":[]},{"id":"performance-5","text":"Files, connections, timers and listeners are released on every path.","status":"not-applicable","explanation":"No such code.","evidence":[]}]},{"id":"style","name":"Style","criteria":[{"id":"style-1","text":"New names say what the thing is or does, in the manner of the code around them.","status":"not-applicable","explanation":"No such code.","evidence":[]},{"id":"style-2","text":"Comments and documentation beside the changed code are still true.","status":"not-applicable","explanation":"No such code.","evidence":[]},{"id":"style-3","text":"No debugging output, commented-out code or unused code is left behind.","status":"not-applicable","explanation":"No such code.","evidence":[]},{"id":"style-4","text":"New code calls the helper that already does the job, where there is one.","status":"not-applicable","explanation":"No such code.","evidence":[]},{"id":"style-5","text":"No error is caught and dropped without a stated reason.","status":"not-applicable","explanation":"No such code.","evidence":[]}]}],"consensus":[{"decisionType":"final-decision","subject":"Final decision","findingId":null,"outcome":"no-consensus","modelVerdicts":[],"finalVerdict":"conditional","rationale":"no consensus: 1 of 3 providers set up"}],"dropped":[],"ledger":[{"path":"src/discount.ts","side":"tip","line":1,"endLine":1,"shownTo":["correctness","maintainability","performance","reliability","second-look","security"],"status":"shown","reason":null},{"path":"src/legacy.ts","side":"base","line":1,"endLine":3,"shownTo":["correctness","maintainability","performance","reliability","second-look","security"],"status":"shown","reason":null},{"path":"src/tax.ts","side":"tip","line":1,"endLine":4,"shownTo":["correctness","maintainability","performance","reliability","second-look","security"],"status":"shown","reason":null}],"usage":{"requests":10,"inputTokens":12043,"cacheReadTokens":6180,"outputTokens":567,"costUsd":0.019044},"dismissed":[],"comments":[],"decision":null,"finished":null,"coverage":{"hunks":3,"reviewed":3,"skipped":[]},"gates":[],"scanners":[],"testCoverage":null,"layers":[{"layer":"requirements","status":"not-assessed","summary":"No requirements were found. Name them with --issue or --requirements.","findingIds":[]},{"layer":"architecture","status":"not-assessed","summary":"No ADR, architecture document or convention file governs the changed files.","findingIds":[]},{"layer":"quality","status":"warnings","summary":"2 warnings.","findingIds":["5e3c948bc2dcc8e9","143253249a5dcb99"]},{"layer":"testing","status":"passed","summary":"1 suggestion.","findingIds":["21030eba7e4b5263"]},{"layer":"security","status":"passed","summary":"No findings.","findingIds":[]}]}');
CREATE INDEX review_runs_by_branch ON review_runs (root, branch);
CREATE TABLE review_answers (
    key TEXT PRIMARY KEY,
    written_at INTEGER NOT NULL,
    body TEXT NOT NULL
  ) STRICT;
INSERT INTO review_answers VALUES ('0BJ31Gx5LrGTmoYUQ1qEjD9pLJKYN2wBMBcW8EfzoM4', 1798781129746, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[],"requirements":[],"shown":[["src/discount.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('2kyBwC1qRQFYBFfTtvPaLR9-tngbIsGsfKCZQXOo6cM', 1798781129755, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[],"requirements":[],"shown":[["src/legacy.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('o4lcRhN-XrNkPxun4zbcNXveIp5F_N9GcszrNyouXbM', 1798781129756, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[],"requirements":[],"shown":[["src/tax.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('KUn2boWRKTcLeZCwJGsZXZV8JQ_GeTNinLcENdGVSA0', 1798781129855, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[{"id":"security-1","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"security-2","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"security-3","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"security-4","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"security-5","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"performance-1","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"performance-2","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"performance-3","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"performance-4","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"performance-5","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"style-1","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"style-2","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"style-3","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"style-4","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"style-5","evidence":[],"explanation":"No such code.","status":"not-applicable"}],"requirements":[],"shown":[["src/discount.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('eQjI2V5BIpvNZq0FZh0_rmrtxyUNc_rAG2ATZo1N1E0', 1798781129858, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[{"id":"security-1","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"security-2","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"security-3","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"security-4","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"security-5","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"performance-1","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"performance-2","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"performance-3","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"performance-4","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"performance-5","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"style-1","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"style-2","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"style-3","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"style-4","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"style-5","evidence":[],"explanation":"No such code.","status":"not-applicable"}],"requirements":[],"shown":[["src/legacy.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('I9LkvJ3pxyTQxYhqVal0YCWYxfpmHuG6gsG5NoOhdOo', 1798781129869, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[{"id":"security-1","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"security-2","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"security-3","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"security-4","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"security-5","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"performance-1","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"performance-2","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"performance-3","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"performance-4","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"performance-5","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"style-1","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"style-2","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"style-3","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"style-4","evidence":[],"explanation":"No such code.","status":"not-applicable"},{"id":"style-5","evidence":[],"explanation":"No such code.","status":"not-applicable"}],"requirements":[],"shown":[["src/tax.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('W1sc5-kJ2J8PFi9cap0IvnZivs63sYbaetFsNf8NLZ4', 1798781129925, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[{"path":"src/discount.ts","side":"tip","line":null,"quote":"Math.min(years, 5) * 17","title":"Fault in Math.min(years, 5) * 17","body":"It is wrong.","scenario":"With an empty list it throws.","severity":"warning","replacement":null,"citation":null,"alsoAt":null,"preExisting":null,"reviewer":null}],"unplaced":[],"criteria":[],"requirements":[],"shown":[["src/discount.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('Mv_yiLYcDAZLplCLwvRrmSkplFHK8yKP-fouF9QyuFc', 1798781129926, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[],"requirements":[],"shown":[["src/legacy.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('UIkzIuvq31IHQ81dJTq8xH1iTnt_XM5WkpbqzhgqLXg', 1798781129927, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[{"path":"src/tax.ts","side":"tip","line":null,"quote":"const rate = 2;","title":"Fault in const rate = 2;","body":"It is wrong.","scenario":"With an empty list it throws.","severity":"warning","replacement":null,"citation":null,"alsoAt":null,"preExisting":null,"reviewer":null}],"unplaced":[],"criteria":[],"requirements":[],"shown":[["src/tax.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('JDlASyqEvOjcUiHSaN8BfwYJ2fIjYI8DdLhdIs0zbGY', 1798781129947, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[],"requirements":[],"shown":[["src/discount.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('dP_yub5Jq0lYuq55sQc-2pllbSm-Z7B66QhRK-hJ1_E', 1798781129948, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[],"requirements":[],"shown":[["src/legacy.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('MnkYxgdPHRLUTCaoe7eyxvp5xS6JT2ftf-K-uXng52A', 1798781129951, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[],"requirements":[],"shown":[["src/tax.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('7Nh1rlkb0iN0c2Y74EFBj2z-3IFtJy2novakt_IuULU', 1798781129980, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[],"requirements":[],"shown":[["src/discount.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('7TQyIXsF2eIQVE_RRX-C_WjZaGTXJ8wJJ54ngxfoxzg', 1798781129981, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[],"requirements":[],"shown":[["src/legacy.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('yvJPxIpCdgLbL1SqY4snV6aIvPDzG8yEciCnYgeSI0k', 1798781129981, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[],"requirements":[],"shown":[["src/tax.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('_Qmi-Ka_rR-nG3x0F47k95qYtPKR0KknubLp83rpMUA', 1798781130018, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[],"requirements":[],"shown":[["src/discount.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('8XXJMrIDPO2J6z8522yIQEZf5wWlHwYavkMVgK1Wybk', 1798781130021, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[],"requirements":[],"shown":[["src/legacy.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('baGo7XC4TJfpgaMoXbdTw0eEsmxANnD-mtA4l0fc_aQ', 1798781130024, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[],"requirements":[],"shown":[["src/tax.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('W7_6ST5uC1PzGcEYaWRJ2URHyvDWhgfFAuK-H-y4sVo', 1798781130054, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[],"requirements":[],"shown":[["src/discount.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('jIpxZjNj6XOLSug84gaPnTEwxfJANegc9BWEqvFxkpk', 1798781130055, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[],"requirements":[],"shown":[["src/legacy.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('RPiCmTgnEY9gGYOeS-DV4ARZEyFXNbrn4VhY7bmxYe0', 1798781130057, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[],"requirements":[],"shown":[["src/tax.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('6iPodl_2xBqbCt1-0SNeFmvXCHRpkR2fnHzOJhrIUc8', 1798781130101, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[],"requirements":[],"shown":[["src/discount.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('k_bp48tu293wY9Qr2StQW9xiGCNGoEppSwah9PqiuqE', 1798781130103, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[],"requirements":[],"shown":[["src/legacy.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('3AO1piD10hXpuJz0nlF5v7PB1XbfzM3aPHy7Qosl7sg', 1798781130106, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"claims":[],"unplaced":[],"criteria":[],"requirements":[],"shown":[["src/tax.ts",[0]]]}}');
INSERT INTO review_answers VALUES ('66okDJcO5C1Zx2SF4JFMitX6P5Ai4yAx96dkSltgjKU', 1798781130191, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"rulings":[{"claim":1,"reason":"Nothing guards it.","verdict":"stands","proof":null,"duplicateOf":null}]}}');
INSERT INTO review_answers VALUES ('ivWd6YJa3xZe1NbKF9Iy745lNP_PfXiOUx49HCDzZok', 1798781130222, '{"version":1,"trees":"7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2 94c504cd78474322354caddf13823dd1ff6d5afb","lookups":[],"files":[],"value":{"rulings":[{"claim":1,"reason":"Nothing guards it.","verdict":"stands","proof":null,"duplicateOf":null}]}}');
CREATE INDEX review_answers_by_age ON review_answers (written_at);
CREATE TABLE viewed_marks (
    root TEXT NOT NULL,
    branch TEXT NOT NULL,
    file TEXT NOT NULL,
    mark TEXT NOT NULL,
    tree TEXT NOT NULL,
    PRIMARY KEY (root, branch, file, mark)
  ) STRICT, WITHOUT ROWID;
INSERT INTO viewed_marks VALUES ('{{root}}/.git', 'feat', '["base","src/tax.ts"]', '{"kind":"finished"}', '7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2');
INSERT INTO viewed_marks VALUES ('{{root}}/.git', 'feat', '["base","src/tax.ts"]', '{"kind":"hunk","base":"599e1897c6766cc592b6199a8448c712618c70d1","edits":[[2,"eJ-f9f2SpzMn2p8mRqiNRL"]]}', '7a0f748d73fc8b4278ac6c92b97ccd2a491f51b2');
CREATE TABLE reviewed_tips (
    root TEXT NOT NULL,
    branch TEXT NOT NULL,
    head TEXT NOT NULL,
    base TEXT,
    opened_at TEXT NOT NULL,
    marked_at TEXT,
    PRIMARY KEY (root, branch, head)
  ) STRICT;
INSERT INTO reviewed_tips VALUES ('{{root}}/.git', 'feat', 'a177f0e78179461b30abff128b5ea433f63cfe06', 'eca9a8a4aaa1e2bd3248d02728daa41bb4a2b51d', '2027-01-01T05:25:34.996Z', '2027-01-01T05:25:34.996Z');
CREATE TABLE triage_log (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    repo TEXT NOT NULL,
    branch TEXT NOT NULL,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    action TEXT NOT NULL,
    undoes INTEGER,
    state TEXT
  ) STRICT;
INSERT INTO triage_log VALUES (1, '{{root}}/.git', 'feat', 'decision', 'c532fcc7-9ee3-4523-ab89-573b75302b1d', 'dismiss', NULL, '{"dismissal":{"reason":"Agreed.","who":"Reviewer","at":"2027-01-01T05:25:30.642Z"},"pin":{"path":"src/discount.ts","side":"tip","line":1,"endLine":1,"contentId":"485941f9a184745d14c285d63c0950860013e795"},"finding":{"id":"5e3c948bc2dcc8e9","rule":"correctness","severity":"warning","title":"Fault in Math.min(years, 5) * 17"}}');
INSERT INTO triage_log VALUES (2, '{{root}}/.git', 'feat', 'decision', '62523efb-27db-4b44-a397-e8fe68de9b05', 'accept', NULL, '{"accepted":true,"pin":{"path":"src/tax.ts","side":"tip","line":2,"endLine":2,"contentId":"cb8b22110de8b323fd29a11f2163231891f188fb"},"finding":{"id":"143253249a5dcb99","rule":"correctness","severity":"warning","title":"Fault in const rate = 2;"}}');
INSERT INTO triage_log VALUES (3, '{{root}}/.git', 'feat', 'comment', 'said', 'comment', NULL, '{"pin":{"path":"src/tax.ts","side":"base","line":2,"endLine":3,"contentId":"599e1897c6766cc592b6199a8448c712618c70d1"},"code":"  const rate = 20;\n  return (net * rate) / 100;","who":"Reviewer","severity":"suggestion","body":"Why not 20 %? 税"}');
INSERT INTO triage_log VALUES (4, '{{root}}/.git', 'feat', 'reply', 'said', 'agent-reply', NULL, '{"who":"agent:test-agent","body":"It was asked for.","at":"2027-01-01T05:25:30.901Z"}');
INSERT INTO triage_log VALUES (5, '{{root}}/.git', 'feat', 'comment', 'settled', 'comment', NULL, '{"pin":{"path":"src/tax.ts","side":"tip","line":2,"endLine":2,"contentId":"cb8b22110de8b323fd29a11f2163231891f188fb"},"code":"  const rate = 2;","who":"Reviewer","severity":"suggestion","body":"","suggestion":"  const rate = 20;\n"}');
INSERT INTO triage_log VALUES (6, '{{root}}/.git', 'feat', 'comment', 'b73d7bfd-6ea3-489e-acbe-ee6610437873', 'send', NULL, '{"pin":{"path":"src/tax.ts","side":"tip","line":2,"endLine":2,"contentId":"cb8b22110de8b323fd29a11f2163231891f188fb"},"code":"  const rate = 2;","who":"Reviewer","severity":"warning","body":"It is wrong.","finding":{"findingId":"143253249a5dcb99","rule":"correctness","source":"model","title":"Fault in const rate = 2;","scenario":"With an empty list it throws."}}');
INSERT INTO triage_log VALUES (7, '{{root}}/.git', 'feat', 'sent', 'said', 'send', NULL, '{"to":"agent"}');
INSERT INTO triage_log VALUES (8, '{{root}}/.git', 'feat', 'sent', 'settled', 'send', NULL, '{"to":"agent"}');
INSERT INTO triage_log VALUES (9, '{{root}}/.git', 'feat', 'sent', 'b73d7bfd-6ea3-489e-acbe-ee6610437873', 'send', NULL, '{"to":"agent"}');
INSERT INTO triage_log VALUES (10, '{{root}}/.git', 'feat', 'batch', 'review', 'send', NULL, '{"note":"Two things.","tree":"94c504cd78474322354caddf13823dd1ff6d5afb"}');
INSERT INTO triage_log VALUES (11, '{{root}}/.git', 'feat', 'status', 'settled', 'resolve-comment', NULL, '{"status":"resolved","who":"Reviewer","at":"2027-01-01T05:25:31.131Z"}');
INSERT INTO triage_log VALUES (12, '{{root}}/.git', 'feat', 'finish', 'review', 'request-changes', NULL, '{"decision":"request-changes","note":"Nearly.","who":"Reviewer","at":"2027-01-01T05:25:31.161Z","tree":"94c504cd78474322354caddf13823dd1ff6d5afb"}');
INSERT INTO triage_log VALUES (13, '{{root}}/.git', 'feat', 'request', 'review', 'send', NULL, NULL);
CREATE INDEX triage_log_by_branch ON triage_log (repo, branch);
CREATE TABLE comment_drafts (
    repo TEXT NOT NULL,
    branch TEXT NOT NULL,
    id TEXT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (repo, branch, id)
  ) STRICT;
INSERT INTO comment_drafts VALUES ('{{root}}/.git', 'feat', 'unsaid', '{"pin":{"path":"src/tax.ts","side":"base","line":2,"endLine":3,"contentId":"599e1897c6766cc592b6199a8448c712618c70d1"},"code":"  const rate = 20;\n  return (net * rate) / 100;","who":"Reviewer","severity":"suggestion","body":"And also"}');
CREATE TABLE line_prints (
    content_id TEXT PRIMARY KEY,
    prints TEXT NOT NULL
  ) STRICT;
INSERT INTO line_prints VALUES ('485941f9a184745d14c285d63c0950860013e795', '[1085291048192]');
INSERT INTO line_prints VALUES ('cb8b22110de8b323fd29a11f2163231891f188fb', '[1038131715840,949227979522,996225146114,1085400026112]');
INSERT INTO line_prints VALUES ('599e1897c6766cc592b6199a8448c712618c70d1', '[1038131715840,1050405739778,996225146114,1085400026112]');
CREATE TABLE review_names (
    repo TEXT NOT NULL,
    name TEXT NOT NULL,
    branch TEXT NOT NULL,
    PRIMARY KEY (repo, name)
  ) STRICT;
INSERT INTO review_names VALUES ('{{root}}/.git', 'draft', 'feat');
CREATE TABLE followed_renames (
    repo TEXT NOT NULL,
    name TEXT NOT NULL,
    renamed_at INTEGER NOT NULL,
    PRIMARY KEY (repo, name, renamed_at)
  ) STRICT;
INSERT INTO followed_renames VALUES ('{{root}}/.git', 'draft', 1700000660);
CREATE TABLE repo_places (
    repo TEXT PRIMARY KEY,
    identity TEXT NOT NULL
  ) STRICT;
INSERT INTO repo_places VALUES ('{{root}}/.git', '11f4ed34b1bea0c286bba72029541aa32cd9af02d703b78a3a161cd47a9f540e');
CREATE TABLE review_requests (
    repo TEXT NOT NULL,
    branch TEXT NOT NULL,
    state TEXT NOT NULL,
    request TEXT NOT NULL,
    PRIMARY KEY (repo, branch)
  ) STRICT;
INSERT INTO review_requests VALUES ('{{root}}/.git', 'feat', 'new', '{"root":"{{root}}","range":{"branch":"feat"},"agent":"test-agent","message":"Look again.","isFollowUp":false,"at":"2027-01-01T05:25:31.495Z","step":13}');
PRAGMA user_version = 6;
