/** The flags that several commands declare alike. */
import { Option } from 'clipanion';

export function claimFlag(): string | undefined {
  return Option.String('--claim', { description: 'The claim_id you were given; without it, your name decides' });
}

export function forceFlag(): boolean {
  return Option.Boolean('--force', false, {
    description: 'Override a hold, a reservation or a rule; the audit log says so',
  });
}

export function leaseFlag(): string | undefined {
  return Option.String('--lease', {
    description: 'How long the claim lasts without a heartbeat: 90s, 2h or none (default 30m)',
  });
}

export function allProjectsFlag(): boolean {
  return Option.Boolean('--all-projects', false, { description: 'Cover every project' });
}

export function labelFlag(): string[] | undefined {
  return Option.Array('--label', { description: 'Only tasks with any of these labels' });
}

export function yesFlag(): boolean {
  return Option.Boolean('--yes', false, { description: 'Go ahead; without this, nothing is changed' });
}

export function layoutFlag(): string | undefined {
  return Option.String('--layout', { description: 'auto, columns or groups' });
}

export function langFlag(): string | undefined {
  return Option.String('--lang', { description: 'en or zh' });
}

export function themeFlag(): string | undefined {
  return Option.String('--theme', { description: 'auto, light or dark' });
}

export function outFlag(): string | undefined {
  return Option.String('--out', {
    description: 'Write to this file or folder, replacing only an earlier export or report',
  });
}
