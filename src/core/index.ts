/** All that a face may import. The core judges values and keeps the rules; it never prints or exits. */

export { version as VERSION } from '../../package.json';
export { type Bulk, type BulkInput, type BulkRange, changeTasks, type Operation } from './bulk/change.ts';
export { isIdList } from './bulk/selection.ts';
export { bulkCaveat, MOST_CAVEATS, tallyOf } from './bulk/tally.ts';
export { type UndoStep, undoBulk, undoStep } from './bulk/undo.ts';
export { addDependencies, moveTasks, removeTasks } from './bulk/verbs.ts';
export { isDeferred, isOverdue } from './dates/deferral.ts';
export { parseWhen } from './dates/when.ts';
export { datesInShort, datesOfBatch, datesUnderstood, deferredCount, dueBy, idleDates } from './dates/wording.ts';
export { realFolderOf } from './db/links.ts';
export { checkOutputFile, saveOutputFile } from './db/output-file.ts';
export { folderRisk, permissionRisk } from './db/risks.ts';
export { changesWhenOpened, trialCopy } from './db/trial-copy.ts';
export { WAITING_FOR_LOCK } from './db/wording.ts';
export { addDependency, listDependencies, removeDependency } from './dependencies/edges.ts';
export { type Direction, dependencyGraph, type Graph, type GraphNode, waitsIn } from './dependencies/graph.ts';
export { goalsOf, type OutlineRow, outline } from './dependencies/outline.ts';
export { explainTask, type Reason, type Why } from './dependencies/why.ts';
export { pruneAdvice, wasPruned } from './erasing/prunable.ts';
export { prune } from './erasing/prune.ts';
export { purgeTask } from './erasing/purge.ts';
export { describePrune, describePurge, OUTPUT_PRUNED } from './erasing/wording.ts';
export * from './errors.ts';
export { isFiltering, noMatchHint } from './filter/parse.ts';
export { type PauseChange, type PauseState, pauseWork, resumeWork } from './fleet/pausing.ts';
export type { RunnerInfo } from './fleet/runners.ts';
export { busyWorkers, describePause, describeWait, dollars } from './fleet/wording.ts';
export { type Deliver, expectMessages } from './history/delivery.ts';
export { listEvents } from './history/events.ts';
export { withShortFailures } from './history/failures.ts';
export { instructionsIn, isInstruction, latestInstructions } from './history/instructions.ts';
export { listLog, logOnTask, readLogLine } from './history/log.ts';
export { hasMessages, isMessage, takeMessages } from './history/messages.ts';
export { tellTask } from './history/tell.ts';
export { type EventSpan, type Undone, type UndoRange, undoRange, withUndoRange } from './history/undo.ts';
export { describeEvent, EVENT_KINDS, logDetail, logText, messageHeading, VERB_WORDING } from './history/wording.ts';
export { parseDuration, parseLease } from './input/duration.ts';
export { optional, parseChoice, parseStatus, parseTaskRef, parseWhole, splitList } from './input/values.ts';
export * as inputWording from './input/wording.ts';
export { PRIORITY_NAMES, STATUS_NAMES, statusWord } from './input/wording.ts';
export { findDisagreements } from './landing/disagreements.ts';
export { byUrgency, isStuck } from './landing/hold.ts';
export { Lander, type LanderContext, type LandOptions } from './landing/lander.ts';
export { previewLanding } from './landing/preview.ts';
export type { Reverted } from './landing/records.ts';
export type { LandResult, Outcome } from './landing/result.ts';
export { Scratch } from './landing/scratch.ts';
export { Target } from './landing/target.ts';
export { checkFlagOf, whyHeld } from './landing/wording.ts';
export { backUp } from './maintenance/backup.ts';
export { checkWritable, findViolations, projectInUse, sqliteVersion, type Violation } from './maintenance/health.ts';
export { restoreDatabase } from './maintenance/restore.ts';
export * from './model.ts';
export {
  addProject,
  listProjects,
  removeProject,
  renameProject,
  setDefaultProject,
  setProject,
} from './projects/manage.ts';
export type { Card, TaskDetail } from './queries/board/cards.ts';
export type { Fleet } from './queries/board/fleet.ts';
export type { NearbyGraph } from './queries/board/nearby.ts';
export type { Need } from './queries/board/needs.ts';
export { COUNT_LIMIT, comparePlaces, type Place } from './queries/board/places.ts';
export type { ProjectSummary } from './queries/board/queries.ts';
export * from './queries/board/queries.ts';
export { BoardReader, type BoardScope } from './queries/board/reader.ts';
export type { Tree, TreeRow } from './queries/board/tree.ts';
export { readTask, showTask } from './queries/brief/brief.ts';
export { LEFT_OUT, leftOutOf } from './queries/brief/wording.ts';
export { type Digest, digest } from './queries/digest.ts';
export { listTasks, streamTasks } from './queries/listing.ts';
export { type Overview, overview } from './queries/overview.ts';
export type { Paging } from './queries/paging.ts';
export type { ProgramRecord } from './queries/programs.ts';
export { listReady } from './queries/readiness.ts';
export { saveReport, streamReport } from './queries/report.ts';
export { searchTasks } from './queries/search.ts';
export {
  causeOfFailure,
  landingInFull,
  landingInShort,
  questionInShort,
  resultStands,
  whyUnlanded,
} from './queries/standing.ts';
export { type AgentRecord, boardStats, type Stats } from './queries/stats.ts';
export { boardChanged, followEvents, parseWait, waitForNext, waitForTask } from './queries/waiting.ts';
export { type Changes, diffOfRun, readChanges } from './review/changes.ts';
export { type LineComment, placeOfComment, withComments } from './review/comments.ts';
export { markCommentsSent, saveComments, unsentComments } from './review/drafts.ts';
export { type MergeOutlook, mergeOutlook } from './review/merging.ts';
export type { DiffLine, FileDiff, Hunk } from './review/parse.ts';
export { type CheckOutcome, type Submission, worktreeOf } from './review/submission.ts';
export * from './runs/calls.ts';
export { Capture } from './runs/capture.ts';
export { causeOf } from './runs/cause.ts';
export { doubledWait, type Retry } from './runs/choice.ts';
export { type Ask, askAs, localClient, type RunnerClient } from './runs/client.ts';
export type { Conversation } from './runs/conversation.ts';
export { hasOutputFile, outputEnd } from './runs/evidence.ts';
export { type Gap, gapIn, offsetAfterCut } from './runs/output-log.ts';
export { PatientClient } from './runs/patient-client.ts';
export { EVIDENCE_LIMITS, type Evidence, latestRun, type Run } from './runs/rows.ts';
export type { ClaimState, Judgement, RunEnding, RunRef, Settled } from './runs/settle.ts';
export { type LineResult, type LineSettings, lineRunner, type RunLine } from './runs/shell-line.ts';
export type { Start } from './runs/start.ts';
export { UNKNOWN_USAGE } from './runs/usage.ts';
export { LOCK_WAIT_MS, openSession, retryWhileBusy, type Session } from './session.ts';
export { inChunks } from './system/chunks.ts';
export { decodeText, isPlainUtf8, isRecord, parseJson } from './system/decoding.ts';
export { withoutGitRedirection } from './system/git.ts';
export { type Exit, type Launch, launch } from './system/launch.ts';
export { pause } from './system/pause.ts';
export { Watchdog } from './system/watchdog.ts';
export { addTask } from './tasks/add.ts';
export { addBatch } from './tasks/batch.ts';
export { BATCH_KEYS } from './tasks/batch-items.ts';
export { parseJsonItems } from './tasks/batch-text.ts';
export { checklistOf, checklistProgress } from './tasks/checklist.ts';
export { addDraft, type DraftField, saveDraft } from './tasks/drafts.ts';
export * from './tasks/fields.ts';
export { removeTask, restoreTask } from './tasks/trash.ts';
export { checkTask, updateTask } from './tasks/update.ts';
export * from './text/break-line.ts';
export * from './text/hint.ts';
export { jsonPieces } from './text/json-pieces.ts';
export { nearest } from './text/nearest.ts';
export * from './text/phrase.ts';
export * from './text/plain.ts';
export * from './text/time.ts';
export * from './text/width.ts';
export { type Export, type ExportSummary, openExport, saveExport } from './transfer/export.ts';
export type { ImportResult } from './transfer/main.ts';
export { type CallerBrief, callerBrief, type Fits, type HeldTask } from './windows/caller-brief.ts';
export { type HookEvent, runHook } from './windows/hooks.ts';
export { assignTask, reassignTasks } from './workflow/assignment.ts';
export { archiveCaveat, finishCaveat, logCaveat, projectCaveat, removalCaveat, together } from './workflow/caveats.ts';
export { claimTask, heartbeatTask, nextTask } from './workflow/claims.ts';
export { manageTask } from './workflow/managing.ts';
export { moveTask } from './workflow/moves.ts';
export { doneTask, type Finished, failTask, submitTask, wasOnlyRecorded } from './workflow/outcomes.ts';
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
} from './workflow/rules.ts';
export type { Authority, TaskInput } from './workflow/transition.ts';
export * from './workflow/verbs.ts';
export { HOST_VARIABLES, identifyCaller, isSharedName, personName } from './workspace/caller.ts';
export { findCheckout } from './workspace/checkout.ts';
export { type Config, readConfig, setAlias, setConfig } from './workspace/config.ts';
export {
  type Chosen,
  commandLanguage,
  type Environment,
  localeLanguage,
  runnerVariables,
  variable,
  wantsColour,
  wantsDebug,
  withRunnerCopy,
} from './workspace/environment.ts';
export { initRepository } from './workspace/init.ts';
export { applyEdits, changesOf, type FileChange, plannedEdit } from './workspace/repository-file.ts';
export { givenSettings, type RunSetting, type RunSettings } from './workspace/run-settings.ts';
export { acceptedSettings, readSavedRun, saveRunSettings } from './workspace/saved-run.ts';
export { brokenSettings, readSettings, writeSettings } from './workspace/settings-file.ts';
export { runSettingLines } from './workspace/wording.ts';
export { absolutePath, openWorkspace, type Workspace } from './workspace/workspace.ts';
export { adoptOldBranches, type GitAndBoard } from './worktrees/ancestry.ts';
export { checkBelonging } from './worktrees/belonging.ts';
export { type Collected, collectWork } from './worktrees/collect.ts';
export { trialFolders } from './worktrees/folders.ts';
export { type Conflict, prepareWorktree, type Worktree } from './worktrees/prepare.ts';
export { canMakeWorktree } from './worktrees/probe.ts';
export { checkRepository, commitAt, currentBranch, type Repository, treeOf } from './worktrees/repository.ts';
export { setUpOnce } from './worktrees/supplies.ts';

/** Loaded on demand, with the libraries that read other tools' files. */
export const loadImporter = (): Promise<typeof import('./transfer/main.ts')> => import('./transfer/main.ts');
export { formatWhen } from './dates/calendar.ts';
