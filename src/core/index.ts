/** All that a face may import. The core judges values and keeps the rules; it never prints or exits. */

export { version as VERSION } from '../../package.json';
export * from './base/errors.ts';
export { optional, parseChoice, parseStatus, parseTaskRef, parseWhole, splitList } from './base/input/values.ts';
export * as inputWording from './base/input/wording.ts';
export { PRIORITY_NAMES, STATUS_NAMES, statusWord } from './base/input/wording.ts';
export * from './base/model.ts';
export { inChunks } from './base/system/chunks.ts';
export { SYSTEM_CLOCK } from './base/system/clock.ts';
export { decodeText, encodingAtStart, isPlainUtf8, isRecord } from './base/system/decoding.ts';
export { runEditor, succeeds } from './base/system/foreground.ts';
export { processLauncher } from './base/system/launch.ts';
export { isInside } from './base/system/paths.ts';
export { pause } from './base/system/pause.ts';
export { withoutTags } from './base/system/process-tag.ts';
export { Watchdog } from './base/system/watchdog.ts';
export * from './base/text/break-line.ts';
export * from './base/text/hint.ts';
export { jsonPieces } from './base/text/json-pieces.ts';
export { LineSplitter } from './base/text/lines.ts';
export type { Mask } from './base/text/mask.ts';
export { nearest } from './base/text/nearest.ts';
export * from './base/text/phrase.ts';
export * from './base/text/plain.ts';
export * from './base/text/time.ts';
export * from './base/text/width.ts';
export { callersMask } from './board/callers-mask.ts';
export { setAlias, setConfig } from './board/config.ts';
export { type Deliver, expectMessages } from './board/history/delivery.ts';
export { listEvents } from './board/history/events.ts';
export { withShortFailures } from './board/history/failures.ts';
export { instructionsIn, isInstruction, latestInstructions } from './board/history/instructions.ts';
export { listLog, logOnTask, readLogLine } from './board/history/log.ts';
export { isMessage } from './board/history/messages.ts';
export { tellTask } from './board/history/tell.ts';
export { type EventSpan, type Undone, withUndoRange } from './board/history/undo.ts';
export type { EventKind } from './board/history/wording.ts';
export {
  describeEvent,
  EVENT_KINDS,
  logDetail,
  logText,
  messageHeading,
  VERB_WORDING,
} from './board/history/wording.ts';
export { type CallerBrief, type ClaimedTask, callerBrief, type Fits } from './board/interactive/caller-brief.ts';
export { checkOutputFile, saveOutputFile } from './board/output-file.ts';
export { callersRepository, withCommits } from './board/projects/callers-repository.ts';
export { initRepository } from './board/projects/init.ts';
export {
  addProject,
  listProjects,
  removeProject,
  renameProject,
  setDefaultProject,
  setProject,
} from './board/projects/manage.ts';
export { commitsToAskAbout } from './board/projects/remote-callers.ts';
export { readTask, type ShownTask, showTask } from './board/queries/brief/brief.ts';
export { LEFT_OUT, leftOutOf, planNumbering } from './board/queries/brief/wording.ts';
export { type Digest, digest } from './board/queries/digest.ts';
export { isFiltering, noMatchHint } from './board/queries/filter/parse.ts';
export { listTasks, streamTasks } from './board/queries/listing.ts';
export { type Overview, overview } from './board/queries/overview.ts';
export type { Paging } from './board/queries/paging.ts';
export type { ProgramRecord } from './board/queries/programs.ts';
export { listReady } from './board/queries/readiness.ts';
export { saveReport, streamReport } from './board/queries/report.ts';
export type { Card, TaskDetail } from './board/queries/screens/cards.ts';
export type { Fleet } from './board/queries/screens/fleet.ts';
export type { NearbyGraph } from './board/queries/screens/nearby.ts';
export type { Need } from './board/queries/screens/needs.ts';
export { COUNT_LIMIT, comparePlaces, type Place } from './board/queries/screens/places.ts';
export type { ProjectSummary } from './board/queries/screens/queries.ts';
export * from './board/queries/screens/queries.ts';
export { BoardReader, type BoardScope } from './board/queries/screens/reader.ts';
export type { Tree, TreeRow } from './board/queries/screens/tree.ts';
export { searchTasks } from './board/queries/search.ts';
export {
  causeOfFailure,
  landingInFull,
  landingInShort,
  questionInShort,
  requestInShort,
  resultStands,
  reviewFindings,
  reviewInShort,
  standingError,
  whyOpen,
  whyUnlanded,
} from './board/queries/standing.ts';
export { type AgentRecord, boardStats, type Stats } from './board/queries/stats.ts';
export { boardChanged, followEvents, parseWait, waitForNext, waitForTask } from './board/queries/waiting.ts';
export { heldBy } from './board/queries/wording.ts';
export { byUrgency, isRequestStuck, isStuck } from './board/queue/hold.ts';
export type { Reverted } from './board/queue/records.ts';
export {
  goesByRequest,
  isQueued,
  landingStateOf,
  requestWaitOf,
} from './board/queue/state.ts';
export { whyHeld } from './board/queue/wording.ts';
export { addDependency, listDependencies, removeDependency } from './board/relations/dependencies/edges.ts';
export {
  type Direction,
  dependencyGraph,
  type Graph,
  type GraphNode,
  waitsIn,
} from './board/relations/dependencies/graph.ts';
export { goalsOf, type OutlineRow, outline } from './board/relations/dependencies/outline.ts';
export { explainTask, type Reason, type Why } from './board/relations/dependencies/why.ts';
export {
  type LineComment,
  markCommentsSent,
  placeOfComment,
  saveComments,
  unsentComments,
  withComments,
} from './board/review/comments.ts';
export {
  DOUBTS,
  doubtLine,
  doubtsInShort,
  isDoubted,
  openDoubts,
  pointToDoubts,
} from './board/review/doubt-wording.ts';
export type { CheckOutcome, Submission } from './board/review/submission.ts';
export * from './board/runs/calls.ts';
export type { Retry } from './board/runs/choice.ts';
export { outputEnd } from './board/runs/evidence.ts';
export type { LanderInfo } from './board/runs/fleet/landers.ts';
export { type EndedRunner, endedBadly, stopRunners } from './board/runs/fleet/lifetime.ts';
export { shortName } from './board/runs/fleet/names.ts';
export { pauseWork, resumeWork } from './board/runs/fleet/pauses.ts';
export type { RunnerInfo } from './board/runs/fleet/runners.ts';
export {
  agentsOf,
  busyWorkers,
  describeEnd,
  describeLander,
  describePause,
  describeStop,
  describeWait,
  dollars,
  landerStep,
} from './board/runs/fleet/wording.ts';
export { latestRun, type Run } from './board/runs/rows.ts';
export type { RunOutcome } from './board/runs/settle.ts';
export type { Start } from './board/runs/start.ts';
export { forOwnTask } from './board/runs/wording.ts';
export { LOCK_WAIT_MS, openSession, retryWhileBusy, type Session } from './board/session.ts';
export { addTask } from './board/tasks/add.ts';
export { addBatch } from './board/tasks/batch.ts';
export { BATCH_KEYS } from './board/tasks/batch-items.ts';
export { parseJsonItems } from './board/tasks/batch-text.ts';
export { checklistOf, checklistProgress } from './board/tasks/checklist.ts';
export { isDeferred, isOverdue } from './board/tasks/dates/deferral.ts';
export {
  datesInShort,
  datesOfBatch,
  datesUnderstood,
  deferredCount,
  dueBy,
  idleDates,
} from './board/tasks/dates/wording.ts';
export { addDraft, type DraftField, saveDraft } from './board/tasks/drafts.ts';
export * from './board/tasks/fields.ts';
export { removeTask, restoreTask } from './board/tasks/trash.ts';
export { checkTask, updateTask } from './board/tasks/update.ts';
export { assignTask, reassignTasks } from './board/workflow/assignment.ts';
export {
  type Bulk,
  type BulkInput,
  changeTasks,
  type Operation,
} from './board/workflow/bulk/change.ts';
export { isIdList } from './board/workflow/bulk/selection.ts';
export { bulkCaveat, MOST_CAVEATS, tallyOf } from './board/workflow/bulk/tally.ts';
export { type UndoStep, undoStep } from './board/workflow/bulk/undo.ts';
export { addDependencies, moveTasks, removeTasks } from './board/workflow/bulk/verbs.ts';
export {
  archiveCaveat,
  finishCaveat,
  logCaveat,
  projectCaveat,
  removalCaveat,
  together,
} from './board/workflow/caveats.ts';
export { claimTask, heartbeatTask, nextTask } from './board/workflow/claims.ts';
export { manageTask } from './board/workflow/managing.ts';
export { moveTask } from './board/workflow/moves.ts';
export { doneTask, type Finished, failTask, submitTask, wasOnlyRecorded } from './board/workflow/outcomes.ts';
export {
  isClaimed,
  isQuiet,
  isReady,
  isReserved,
  isUnderReview,
  OPEN_STATUSES,
  statusesFor,
  type Verb,
  verbForMove,
  whyNot,
} from './board/workflow/rules.ts';
export type { Authority, TaskInput } from './board/workflow/transition.ts';
export * from './board/workflow/verbs.ts';
export { pruneAdvice, wasPruned } from './data/erasing/prunable.ts';
export { prune } from './data/erasing/prune.ts';
export { purgeTask } from './data/erasing/purge.ts';
export { describePrune, describePurge, OUTPUT_PRUNED } from './data/erasing/wording.ts';
export { backUp } from './data/maintenance/backup.ts';
export {
  checkWritable,
  findViolations,
  projectInUse,
  sqliteVersion,
  type Violation,
} from './data/maintenance/health.ts';
export { restoreDatabase } from './data/maintenance/restore.ts';
export type { Plan, PlannedTask } from './data/transfer/drafts/draft.ts';
export { type Export, type ExportSummary, openExport, saveExport } from './data/transfer/export.ts';
export type { ImportResult } from './data/transfer/main.ts';
export { withoutGitRedirection } from './git/run.ts';
export { identifyCaller, isSharedName, programVariables } from './pipeline/agents/caller.ts';
export { type HookEvent, runHook } from './pipeline/agents/hooks.ts';
export { AGENT_PROGRAMS, hookedPrograms, programNamed, runnablePrograms } from './pipeline/agents/index.ts';
export type { AgentList } from './pipeline/agents/named.ts';
export type { AgentProgram, HookedProgram, Hooks, HowToConnect } from './pipeline/agents/program.ts';
export { loadByHand, refuseUnsavedFolder, savingFolders } from './pipeline/by-hand/saving.ts';
export type { Person } from './pipeline/by-hand/take.ts';
export { checkRememberedIn } from './pipeline/checks/memory.ts';
export { type Ask, askAs, localClient, type RunnerClient } from './pipeline/client.ts';
export type { LandingEvent, RunEvent, RunNotice, WorkerStatus, WorkLeft } from './pipeline/events.ts';
export {
  checkAgents,
  checkRequests,
  firstSettings,
  isOnGitHub,
  settingsToSave,
} from './pipeline/first-run/settings.ts';
export { FirstRunTrial, type TrialFailure } from './pipeline/first-run/trial.ts';
export { findDisagreements } from './pipeline/landing/disagreements.ts';
export { Lander } from './pipeline/landing/lander.ts';
export {
  flagsForLand,
  flagsForRevert,
  LAND_SETTINGS,
  type LandFlags,
  landOptionsFrom,
  REVERT_SETTINGS,
} from './pipeline/landing/options.ts';
export { previewLanding } from './pipeline/landing/preview.ts';
export type { LandResult } from './pipeline/landing/result.ts';
export { maskFor, maskingOutput } from './pipeline/masking.ts';
export { openRunner, previewTaking } from './pipeline/open-runner.ts';
export { OutputReader } from './pipeline/output/output-reader.ts';
export { PatientClient } from './pipeline/patient-client.ts';
export { PlanFile } from './pipeline/planner/plan-file.ts';
export { Planner } from './pipeline/planner/planner.ts';
export type { PlanRequest } from './pipeline/planner/prompt.ts';
export { documentNamed, installedAgents, plannersFor } from './pipeline/planner/request.ts';
export { type Changes, diffOfRun, readSubmittedChanges } from './pipeline/review/changes.ts';
export { type MergeOutlook, mergeOutlook } from './pipeline/review/merging.ts';
export type { DiffLine, FileDiff } from './pipeline/review/parse.ts';
export type { Runner } from './pipeline/runner.ts';
export { flagsForRun, type RunFlags, settingsFrom } from './pipeline/settings.ts';
export { landingFlags } from './pipeline/wording.ts';
export { type GitAndBoard, openRepository } from './pipeline/worktrees/repository.ts';
export { realFolderOf } from './store/database/links.ts';
export { folderRisk, permissionRisk } from './store/database/risks.ts';
export { changesWhenOpened, trialCopy } from './store/database/trial-copy.ts';
export { WAITING_FOR_LOCK } from './store/database/wording.ts';
export { inheritedClaim, personName } from './store/workspace/caller.ts';
export { findCheckout } from './store/workspace/checkout.ts';
export { type Config, readConfig } from './store/workspace/config.ts';
export {
  type Chosen,
  commandLanguage,
  type Environment,
  localeLanguage,
  runnerVariables,
  variable,
  wantsColour,
  wantsDebug,
} from './store/workspace/environment.ts';
export { applyEdits, changesOf, type FileChange, plannedEdit } from './store/workspace/repository-file.ts';
export {
  flagNameOf,
  givenSettings,
  type RunSetting,
  type RunSettings,
  runSettingNames,
} from './store/workspace/run-settings.ts';
export { acceptedSettings, readSavedRun, saveRunSettings } from './store/workspace/saved-run.ts';
export { brokenSettings, readSettings, writeSettings } from './store/workspace/settings-file.ts';
export { runSettingLines } from './store/workspace/wording.ts';
export { absolutePath, openWorkspace, type RemoteRepository, type Workspace } from './store/workspace/workspace.ts';

/** Loaded on demand, with the libraries that read other tools' files. */
export const loadImporter = (): Promise<typeof import('./data/transfer/main.ts')> => import('./data/transfer/main.ts');
export { formatWhen } from './board/tasks/dates/calendar.ts';
export { stateFolderOf } from './store/workspace/state-folder.ts';
