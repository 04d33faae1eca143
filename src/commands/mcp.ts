import { parseChoice, plainJson } from '../core/index.ts';
import { serverEntry } from './setup/server-entry.ts';
import { Option, T2aCommand, type Usage } from './shell/index.ts';
import { stdinStream, stdoutStream } from './shell/stdio.ts';

export default class McpCommand extends T2aCommand {
  static override usage: Usage = {
    description: 'Serve the board to an MCP host, over stdio',
    examples: [
      ["Print the entry for a host's config", 't2a mcp --print-config'],
      ['Serve only what a worker needs', 't2a mcp --tools loop'],
    ],
  };

  tools = Option.String('--tools', { description: 'all (the default), or loop for the nine that a worker needs' });
  printConfig = Option.Boolean('--print-config', false, {
    description: 'Print {"mcpServers": …} for this board, and exit',
  });

  protected async respond(): Promise<undefined> {
    const { invocation, output } = this.context;
    const tools = parseChoice(this.tools ?? 'all', ['all', 'loop'], 'set of tools');
    if (this.printConfig) {
      await output.write(`${plainJson({ mcpServers: { t2a: serverEntry(invocation, tools) } }, 2)}\n`);
      return;
    }
    const [stdin, stdout] = [stdinStream(), stdoutStream()];
    const { serveMcp } = await import('../mcp/main.ts');
    // A failed write is ignored, so that a host that has closed stderr is still served.
    const warn = (line: string): void => void output.write(`t2a mcp: ${line}\n`, 'stderr').catch(() => {});
    await serveMcp({ workspace: this.workspace, agent: invocation.globals.agent, tools, stdin, stdout, warn });
  }
}
