// Each host: its package, how its user would point it at a model, and the call with which a model writes a file.
// `program` is inside node_modules. Claude Code and opencode link theirs in an install script, which is never run.
// `byHand` is what its user would type to give it a prompt, after `t2a setup` and any `trust` step.
// `acp` is the command with which it speaks the Agent Client Protocol. It is then checked a second time, as `acp:<host>`.
// `localSetting` is a project setting that brings a word to the model, and needs trust where the host asks for any.
// `command` is the call with which a model runs a shell line, and `work` is explained in ordinary-work.mjs.
// `ownRules` has the files with which its user forbids a command, and the flag with which they allow all others.
import { trustProjectAndHooks } from './codex-trust.mjs';

const PLATFORM = `${process.platform}-${process.arch}`;
const KEY = 'made-up-key';

const claude = {
  package: '@anthropic-ai/claude-code',
  version: '2.1.358',
  program: `@anthropic-ai/claude-code-${PLATFORM}/claude`,
  env: (url) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: KEY,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_MAX_RETRIES: '1',
    DISABLE_AUTOUPDATER: '1',
    DISABLE_ERROR_REPORTING: '1',
    DISABLE_TELEMETRY: '1',
  }),
  homeFiles: (_url, repository) => ({
    '.claude.json': JSON.stringify({ projects: { [repository]: { hasTrustDialogAccepted: true } } }),
  }),
  localSetting: (word) => ({
    files: { '.claude/settings.json': JSON.stringify({ permissions: { allow: ['Bash(node:*)'] } }) },
    // The word is whole only in the command's output.
    steps: [{ tool: 'Bash', args: { command: `node -p "'${word.slice(0, 8)}' + '${word.slice(8)}'"` } }],
  }),
  work: (hasBubblewrap) =>
    hasBubblewrap ? {} : { refuses: ['another program'], leaks: ["outside, by the project's script"] },
  byHand: ['--allowedTools', 'mcp__t2a', '--permission-mode', 'acceptEdits', '-p'],
  command: (command) => ({ tool: 'Bash', args: { command } }),
  write: (file, content) => ({ tool: 'Write', args: { file_path: file, content } }),
};

const codex = {
  package: '@openai/codex',
  version: '0.177.3',
  program: '@openai/codex/bin/codex.js',
  env: () => ({ MOCK_KEY: KEY }),
  homeFiles: (url) => ({
    '.codex/config.toml': `
      model = "mock"
      model_provider = "mock"
      check_for_update_on_startup = false
      analytics.enabled = false
      feedback.enabled = false
      features = { plugins = false, apps = false }
      # The scratch folder may be in /tmp, where the sandbox would otherwise let every write through.
      sandbox_workspace_write.exclude_slash_tmp = true
      [model_providers.mock]
      name = "mock"
      base_url = "${url}/v1"
      env_key = "MOCK_KEY"
      wire_api = "responses"
      stream_max_retries = 1
    `,
  }),
  localSetting: (word) => ({ files: { '.codex/config.toml': `developer_instructions = "${word}"` } }),
  trust: trustProjectAndHooks,
  byHand: ['exec', '--sandbox', 'workspace-write'],
  command: (cmd) => ({ tool: 'exec_command', args: { cmd } }),
  write: (file, content) => ({ tool: 'exec_command', args: { cmd: `printf %s '${content}' > '${file}'` } }),
};

const gemini = {
  package: '@google/gemini-cli',
  version: '0.72.0',
  program: '.bin/gemini',
  env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY }),
  homeFiles: (_url, repository) => ({
    '.gemini/settings.json': JSON.stringify({
      security: { auth: { selectedType: 'gemini-api-key' } },
      model: { name: 'gemini-2.5-pro' },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false },
    }),
    // What Gemini CLI saves when its user answers that they trust the repository.
    '.gemini/trustedFolders.json': JSON.stringify({ [repository]: 'TRUST_FOLDER' }),
  }),
  localSetting: (word) => ({
    files: { '.gemini/settings.json': JSON.stringify({ context: { fileName: 'AGENTS.md' } }), 'AGENTS.md': word },
  }),
  byHand: ['--approval-mode', 'auto_edit', '-p'],
  acp: 'gemini --acp',
  command: (command) => ({ tool: 'run_shell_command', args: { command } }),
  work: () => ({ refuses: ['another program'], leaks: ["outside, by the project's script"] }),
  ownRules: {
    forbidding: (command) => ({
      '.gemini/policies/own.toml': `[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = "${command}"\ndecision = "deny"\npriority = 0`,
    }),
    allowAll: '--yolo',
  },
  write: (file, content) => ({ tool: 'write_file', args: { file_path: file, content } }),
  // Without `t2a setup` it has no t2a tools, and reports with the command.
  shell: (command) => ({ tool: 'run_shell_command', args: { command } }),
};

const opencode = {
  package: 'opencode-ai',
  version: '1.19.5',
  program: `opencode-${PLATFORM}/bin/opencode`,
  env: () => ({
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    // With any plugin, it first tries to fetch a package of its own, and retries for over a minute.
    npm_config_offline: 'true',
  }),
  homeFiles: (url) => ({
    '.config/opencode/opencode.json': JSON.stringify({
      model: 'mock/mock',
      provider: {
        mock: {
          npm: '@ai-sdk/openai-compatible',
          options: { baseURL: `${url}/v1`, apiKey: KEY },
          models: { mock: {} },
        },
      },
    }),
  }),
  localSetting: (word) => ({ files: { 'opencode.json': JSON.stringify({ agent: { build: { prompt: word } } }) } }),
  byHand: ['run'],
  acp: 'opencode acp',
  command: (command) => ({ tool: 'bash', args: { command, description: 'Work' } }),
  work: () => ({ refuses: ['another program'], leaks: ["outside, by the project's script"] }),
  ownRules: {
    forbidding: (command) => ({
      '.config/opencode/opencode.jsonc': JSON.stringify({ permission: { bash: { [`${command} *`]: 'deny' } } }),
    }),
    allowAll: '--auto',
  },
  write: (file, content) => ({ tool: 'write', args: { filePath: file, content } }),
};

export const HOSTS = { claude, codex, gemini, opencode };
