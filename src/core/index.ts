/** All that a face may import. The core judges values and keeps the rules; it never prints or exits. */

export { version as VERSION } from '../../package.json';
export { assignTask, reassignTasks } from './assignment.ts';
export { backUp } from './backups.ts';
export type { Card, TaskDetail } from './board/cards.ts';
export { type Filter, parseFilter } from './board/filter.ts';
export type { NearbyGraph } from './board/nearby.ts';
export type { Need } from './board/needs.ts';
export { COUNT_LIMIT, comparePlaces, type Place } from './board/places.ts';
export type { ProjectSummary } from './board/projects.ts';
export * from './board/queries.ts';
export { BoardReader, type BoardScope } from './board/reader.ts';
export { showTask } from './brief.ts';
export { finishCaveat, logCaveat } from './caveats.ts';
export { checklistOf, checklistProgress } from './checklist.ts';
export { inChunks } from './chunks.ts';
export { claimTask, heartbeatTask, nextTask } from './claims.ts';
export { folderRisk, permissionRisk } from './db/risks.ts';
export { changesWhenOpened, trialCopy } from './db/trial-copy.ts';
export { decodeText, isRecord, parseJson, parseJsonItems } from './decoding.ts';
export { addDependency, listDependencies, removeDependency } from './dependencies.ts';
export { parseDuration, parseLease } from './duration.ts';
export { checkTask, updateTask } from './edits.ts';
export * from './errors.ts';
export { listEvents } from './event-queries.ts';
export { askGit, branchDiff, git, tryGit, withoutGitRedirection } from './git.ts';
export { type Direction, dependencyGraph, type Graph, type GraphNode } from './graph.ts';
export { checkWritable, findViolations, projectInUse, sqliteVersion, type Violation } from './health.ts';
export { optional, parseChoice, parseStatus, parseTaskRef, parseWhole, splitList } from './input.ts';
export { listTasks, streamTasks } from './listing.ts';
export * from './model.ts';
export { moveTask } from './moves.ts';
export { doneTask, type Finished, failTask, releaseTask, submitTask } from './outcomes.ts';
export { goalsOf, type OutlineRow, outline } from './outline.ts';
export { checkOutputFile, saveOutputFile } from './output-file.ts';
export { type Overview, overview } from './overview.ts';
export type { Paging } from './paging.ts';
export { addPlan } from './plans.ts';
export {
  addProject,
  listProjects,
  removeProject,
  renameProject,
  setDefaultProject,
  setProject,
} from './projects.ts';
export { listReady } from './readiness.ts';
export { buildReport, saveReport } from './report.ts';
export { restoreDatabase } from './restore.ts';
export { approveTask, blockTask, rejectTask, unblockTask } from './review.ts';
export { diffOfRun, hasOutputFile, outputEnd } from './run-evidence.ts';
export { EVIDENCE_LIMITS, type Evidence, latestRun, type Run } from './run-rows.ts';
export * from './runs.ts';
export { searchTasks } from './search.ts';
export { openSession, pause, retryWhileBusy, type Session } from './session.ts';
export { type AgentRecord, boardStats, type Stats } from './stats.ts';
export { addTask } from './tasks.ts';
export { describeEvent, trackNote, trackText } from './text/history.ts';
export * as inputWording from './text/input.ts';
export * from './text/names.ts';
export { nearest } from './text/nearest.ts';
export * from './text/phrase.ts';
export * from './text/plain.ts';
export * from './text/time.ts';
export * from './text/width.ts';
export { listTracks, logOnTask } from './tracks.ts';
export { type Export, type ExportSummary, openExport, saveExport } from './transfer/export.ts';
export type { ImportResult } from './transfer/main.ts';
export type { Authority, TaskInput } from './transition.ts';
export { removeTask, restoreTask } from './trash.ts';
export { type Deed, type Undone, undoDeed, withDeed } from './undo.ts';
export { boardChanged, followEvents, parseWait, waitForNext, waitForTask } from './waiting.ts';
export { explainTask, type Reason, type Why } from './why.ts';
export {
  isHeld,
  isQuiet,
  isReserved,
  isUnderReview,
  OPEN_STATUSES,
  statusesFor,
  type Verb,
  verbForMove,
  whyNot,
} from './workflow.ts';
export { aliased, HOST_VARIABLES, identifyCaller, isSharedName, personName } from './workspace/caller.ts';
export { type Config, readConfig, setAlias, setConfig } from './workspace/config.ts';
export {
  type Chosen,
  commandLanguage,
  type Environment,
  localeLanguage,
  variable,
  wantsColour,
  wantsDebug,
} from './workspace/environment.ts';
export { initRepository } from './workspace/init.ts';
export { findCheckout } from './workspace/project-file.ts';
export { applyEdits, changesOf, type FileChange, plannedEdit } from './workspace/repository-file.ts';
export { brokenSettings, readSettings, writeSettings } from './workspace/settings-file.ts';
export { absolutePath, openWorkspace, type Workspace } from './workspace/workspace.ts';

/** Loaded on demand, with the libraries that read other tools' files. */
export const loadImporter = (): Promise<typeof import('./transfer/main.ts')> => import('./transfer/main.ts');
