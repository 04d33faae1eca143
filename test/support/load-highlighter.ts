/**
 * The review screen loads its highlighter in the background. If a test file ends meanwhile, vitest fails that import, and
 * remembers the failure for the later files that share the process. So those files get it loaded beforehand.
 */
import '../../src/tui/screens/review/syntax/main.ts';
