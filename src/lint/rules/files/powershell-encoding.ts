import { isUtf16 } from "../../../skill/text-file.ts";
import { isSideMaterial } from "../../analysis/file-roles.ts";
import { defineRule } from "../../engine/rule.ts";
import { DEMO_FILE, demo } from "../examples.ts";

const COMMENT_OR_STRING = /<#[^]*?#>|#.*|("[^"\n]*"|'[^'\n]*'|[\x80-\xFF]+)/g;
// In Windows-1252 these bytes are typographic quotes, which PowerShell takes for plain ones.
const endsItsString = (token: string): boolean =>
  (token.startsWith("'") ? /[\x82\x91\x92]/ : /[\x84\x93\x94]/).test(token);
const NEEDS_NEWER = /^#requires +-(version +[6-9]|psedition +core)|^#!.*pwsh/im;

const withScript = (script: string) => ({
  [DEMO_FILE]: demo({ body: "Run `powershell -File scripts/done.ps1`." }),
  "skills/demo/scripts/done.ps1": script,
});

export default defineRule({
  id: "powershell-encoding",
  severity: "warning",
  summary: "A PowerShell script has non-ASCII text and no byte order mark",
  why: "Windows PowerShell 5.1, which comes with Windows, reads such a file in the system's code page. The text is garbled, and part of a dash or a check mark can become a quote that causes a syntax error. Comments are not reported. Neither is a script that requires PowerShell 7 or is only run with `pwsh`.",
  evidence: "Reported in lc2panda/wps-skills#30 and samibs/skillfoundry#4.",
  bad: withScript('Write-Output "Done — no errors"\n'),
  good: withScript('Write-Output "Done: no errors"\n'),
  checkText(file, skill, report) {
    if (!/\.psm?1$/i.test(file.path) || file.hasBom || isUtf16(file.raw) || NEEDS_NEWER.test(file.raw)) return;
    const isForPwsh =
      /\bpwsh\b/.test(skill.file.raw) && !/\bpowershell(\.exe)? +[-.\w"$]*(-|\.ps1|\/)/i.test(skill.file.raw);
    if (isForPwsh || isSideMaterial(file, skill)) return;
    const texts = file.scan(COMMENT_OR_STRING).filter(([, code]) => code && /[\x80-\xFF]/.test(code));
    const breaking = texts.find(([token]) => endsItsString(token));
    const first = breaking ?? texts[0];
    if (!first) return;
    report({
      at: { start: first.index, end: first.index + first[0].length },
      message: `Without a byte order mark, Windows PowerShell ${breaking ? "reads a quote in this text, which ends the string early" : "garbles this text"}`,
      help: "Save the file as UTF-8 with a byte order mark, or use only ASCII.",
    });
  },
});
