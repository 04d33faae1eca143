import type { Sql } from '../../db/sql.ts';
import type { Project, Status } from '../../model.ts';
import { selectProjects } from '../../projects/scope.ts';
import { countByStatus } from '../counts.ts';

export interface ProjectSummary extends Project {
  counts: Record<Status, number>;
}

export function readProjects(db: Sql): ProjectSummary[] {
  return selectProjects(db, 'ORDER BY name').map((project) => ({
    ...project,
    counts: countByStatus(db, [project.id]),
  }));
}
