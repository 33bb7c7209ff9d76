/** The wording that sets each stage. All but `TRACES` is matched against a prompt's prose (see `proseOf`). */

import type { Rules } from "./wording.ts";

/** Matched against the whole prompt, so every repeat is bounded or starts at a line's start. */
export const TRACES: Rules = {
  "stack-trace": [
    /Traceback \(most recent call last\)|File "[^"\n]{1,300}", line \d+, in /,
    // JavaScript, the JVM, .NET and Elixir; then Ruby; then gdb and PHP.
    /^[ \t]*at \S[^\n]{0,300}(?:\.\w{1,6}:(?:line )?\d+|:\d+:\d+)\)?[ \t\r{]*$|\bat [\w.$<>]{1,200} ?\([^\s()]{1,300}:\d+\)|^\*\* \(\w+Error\)/m,
    /\.rb:\d+:in [`']|^#\d+ +(?:0x[\da-f]+ in |\S{1,300}\.php\(\d+\))/m,
    /^panic: |goroutine \d+ \[|' (?:\(\d+\) )?panicked at |Exception in thread "|Unhandled exception\. |AddressSanitizer: /m,
    /(?<!except )\b[A-Z]\w{1,60}(?:Error|Exception)(?: \[\w{1,60}\])?: \S|\bUncaught \w{0,40}(?:Error|Exception)/,
  ],
  "error-report": [
    /^(?:Error|ERROR|error(?:\[E\d+\])?|fatal(?: error)?): \S|\berror [A-Z]{2}\d{4}: |:\d+: error: /m,
  ],
  "failing-test": [
    /--- FAIL: |^[ \t]*FAIL(?:ED)?[ \t]+\S{1,300}[./]\w|\b[1-9]\d{0,5} (?:failed|failing)(?:[,;]| in \d| \||\r?$)/m,
  ],
};

export const CHALLENGES: Rules = {
  doubt: [
    /\b(?:are|r) (?:you|u|we) (?:\w+ |100% )?(?:sure|certain|positive|confident)\b|\byou sure\b/,
    /\bis (?:that|this|it) (?:really|actually) (?:right|correct|true|the|fixed|what)\b/,
    /\bdid you (?:actually|really|even|forget|miss)\b|\bwhy (?:did|didnt|would|have) you\b/,
    /\bi(?: dont (?:think (?:that|this|it|you)|believe|agree|buy)|m not convinced| am not convinced| disagree| doubt)/,
    /\b(?:reconsider|rethink|re-think|(?:think|look) again|take another look)\b/,
    /\b(?:double|re)[- ]?check (?:your\b|what you|(?:that|this|it)(?:[.,?!]|$| please))/m,
  ],
  correction: [
    /\byou(?:ve| have)? (?:\w+ly |just |also |still )?(?:missed|forgot(?:ten)?|overlooked|ignored|skipped|broken?|misunderstood|misread|messed|left out|introduced|made (?:a mistake|that up|it worse)|got (?:it|that|this) wrong|didnt|did not|havent|were supposed to)\b/,
    /\b(?:thats|(?:that|this|it) (?:is|was|looks|seems)|its|youre|you (?:are|were)) (?:\w+ly |just |all )?(?:wrong|incorrect|mistaken|not (?:quite )?(?:right|correct|true|it\b|what (?:i|we)\b))/,
    /\b(?:that|this|it) (?:isnt|wasnt|cant be|doesnt (?:look|seem|sound)) (?:quite )?(?:right|correct|true|what (?:i|we))\b/,
    /\b(?:your|that(?= (?:fix|change|answer))) (?:\w+ ){1,3}(?:broke|didnt|doesnt|did not|does not|introduced|caused|(?:is|was|looks|seems) (?:wrong|incorrect|incomplete|broken|flawed))\b/,
    /\bnot what i (?:asked|wanted|meant|said)\b|\bi (?:already )?(?:told|asked) you\b|^(?:no\W+)?(?:wrong|incorrect)\b/,
  ],
  "not-fixed": [
    /\bstill (?:\w+ly |is |are )?(?:broken|breaks|fail|crash|wrong|red\b|hang|happen|occur|throw|error|flaky|buggy|no luck|nothing|the same\b)/,
    /\bstill (?:not|isnt|doesnt|dont|does not|wont|cant) (?:work|fix|pass|compil|build|load|show|right|correct|run|start|render|connect)/,
    /\bstill (?:get|see|hav|has|giv|show|hit)\w* (?:\w+ ){0,3}(?:errors?|bug|issues?|problems?|failures?|exception|[45]\d\d)\b/,
    /\b(?:that|this|it|fix|change) (?:didnt|did not|hasnt) (?:work|help|fix|solve|change)|\bmade (?:it|things) worse\b|^(?:didnt|did not) (?:work|help)\b/,
    /(?:^|[.,] |\bexact )same (?:error|problem|issue|failure|crash)\b|\b(?:bug|error|problem|issue) (?:persists|is (?:back|still))\b/m,
  ],
};

export const DEBUG_REQUESTS: Rules = {
  "debug-request": [
    // As a verb: before an object, or where a sentence ends on it. "Debug logging" is neither.
    /\bdebug (?:this|that|these|it|the|my|our|a|an|why|what|how|where|and)\b/,
    /(?:^|\b(?:please|pls|lets|you|help|help me|and|need to) )debug(?:[.,:?!]|$| (?!log|mode|flag|build|output|print|statement|level|info|symbol|message|panel|menu|option|config|tool))/m,
    /\b(?:help|keep|continue|im|am|been|were|start)(?: me| with| the)? debugging\b|\bcontinue the debug(?:[.,?!]|$| it)/m,
    /(?<!to help )\b(?:troubleshoot|diagnose|(?:track|hunt) down why)\b|\b(?:find|whats|what is|identify|determine|out|for) the root[- ]cause\b|\broot-cause (?:this|the|it)\b/,
    /\b(?:fix|find|investigate|reproduce|repro|track down|hunt down|look into|resolve|theres|there is|found|have|got) (?:[\w-]+ ){0,4}(?:bugs?|regression|leak|deadlock|race condition|infinite loop)\b(?![- ](?:report|track|templ|label|fix|bount|test|suite|model|icon))/,
    /\bwhy\b[^.?\n]{0,80}\b(?:fail(?:s|ed|ing)?|crash\w*|broken|break(?:s|ing)|hang(?:s|ing)?|tim(?:es|ing) out|not work\w*|(?:returns?|returning) (?:a )?(?:null|undefined|nan|[45]\d\d))\b/,
    /(?:^|[.,:?!] |\b(?:out|see|idea|me|check) )what(?:s| is| went) (?:going )?wrong\b/m,
  ],
};

export const REVIEW_REQUESTS: Rules = {
  "review-request": [
    // An order, unless the word opens a compound such as "review comments" or "audit log".
    /(?:^|\b(?:please|can you|could you) )(?:review|audit) (?!(?:comment|feedback|log|trail|table|event|entr|record|page|form|button|card|count|score|rating|queue|status|model|mode|field|process|step|say|said)(?:s|ies|y|ging)?\b|is\b|was\b)/m,
    /(?:^|[.,:;!?] |^[-\d.) ]{2,5}|\b(?:please|pls|lets|you|we|and|then|now|also|just|first|ok|okay|me|to|\w{3,}ly) )(?:re-|code[- ]|security[- ]|peer[- ])?(?:review|audit|critique|proof ?read)(?:[.?!]?$|:| (?:and|for|it|this|that|these|those|them|the|my|our|your|his|her|their|a|an|all|each|every\w*|what\w*|how|if|whether|prs?|pull|mr|commits?|branch|changes?|code|diff|please|again|recent|last|latest|current|staged|uncommitted|open|dependencies|#\d+|\w+\/\w*)\b)/m,
    /\b(?:do|run|perform|conduct|give (?:\w+ ){0,2}\w+|need|want|like|get|start|finish|continue|time for) (?:an?|another|one more|the|your) (?:[\w-]+,? ){0,3}(?:review|audit)(?:[.,:;?!]|$| (?:of|on|for|with|over|across|please|and|before|pass|now|here)\b)/m,
    /^(?:\w+ )?(?:code|security|pr|design|accessibility|performance|dependency|quick|final) (?:review|audit)(?:[.,:?!]|$| (?:of|on|for|please|time)\b)/m,
    /\b(?:mind|help|keep|continue|start|by) (?:reviewing|auditing)\b|\bsecond (?:pair of eyes|opinion)\b/,
    /\b(?:(?:look|go) over|critical look at|sanity[- ]check|feedback on) (?:this|these|my|the|our) (?:\w+ )?(?:pr|pull request|diff|changes?|code|commits?|patch|branch|implementation)\b/,
    /\b(?:check|scan|look|inspect)\b[^.?\n]{0,60}\bfor (?:\w+ ){0,2}(?:bugs|vulnerabilit|mistakes|security (?:issues|holes|problems|flaws))/,
  ],
};

export const FAILURE_REPORTS: Rules = {
  crash: [
    /\bcrash(?:es|ed|ing)\b|\bcrash (?:on|when|in|at|after|during|with|while|if)\b/,
    /\b(?:this|that|the|a|to) (?:\w+ )?(?:crash|panic)(?:[.,:;?!]|$| (?:i|we|that|is|happens|occurs|and)\b)/m,
    /\bseg(?:mentation )?fault|\bcore dumped\b|\b(?:a|with) stack overflow\b(?! (?:answer|post|question))|\bsig(?:segv|abrt|bus)\b|\bpanic(?:s|ked|king) (?:on|when|with|at|in|under|after|during)\b|\b(?:blows|blew|blowing) up\b/,
    /\b(?:hangs|freezes|deadlocks|die[sd]) (?:on|when|at|after|forever|with|during|while)\b|\b(?:heres|here is|this|following) (?:the |a )?(?:stack ?trace|traceback|backtrace)\b/,
  ],
  "failing-test": [
    /\b(?:tests?|specs?|suite|ci|build|pipeline|e2e|lint\w*|typecheck|pytest|jest|vitest) (?:[\w-]+ ){0,4}(?:fail(?:s|ed|ing|ures?)?|broken?|flak(?:y|es|ing)|(?:is|are|went|turned) red|tim(?:es|ing) out|(?:not|arent|isnt|dont|doesnt|wont|no longer|stopped) pass\w*)\b/,
    /\b(?:failing|failed|broken|flaky) (?:[\w-]+ ){0,2}(?:tests?|specs?|suite|ci|build|pipeline|e2e|checks?)\b/,
    /\bfix (?:the |these |those |my |our )?(?:\w+ )?(?:tests?|specs?|build|ci)(?:[.,!?]|$| please)|\b(?:it|test\w+) (?:(?:is|are|keeps?) failing|(?:now |just )?fail(?:s|ed))\b/m,
  ],
  "error-report": [
    /\b(?:getting|got|seeing|hitting|(?:i|we|users) (?:now |just |still )?(?:get|see|hit)|(?:is|keeps?|started) (?:throwing|returning|giving|showing)|(?:it|this) (?:throws|gives(?: me)?)|throws this|i (?:just )?had) (?:[\w-]+ ){0,3}(?:\w*errors?|\w*exception|failures?|[45]0\d)\b(?![- ](?:handl|bound|class|type|page))/,
    /\b(?:this|following|an) (?:error|exception) (?:occur|happen|appear|shows up|is thrown)/,
    /\b(?:fix|investigate|look into|causing|causes) (?:(?!lint|eslint|spelling|gramma|format|style)[\w-]+ ){0,3}(?:\w*errors?|\w*exception|failures?)\b(?![- ](?:handl|bound|class|type|page|messag|text|word|code|string|banner))/,
    /\b(?:is|are|its|keeps?|started|now|still) (?:\w+ly )?(?:broken|failing|erroring)\b(?! (?:up|down|into|out)\b)|\bfail(?:s|ed|ing) with\b/,
    /(?<!\b(?:im|am|were|we are) )\b(?:not|isnt|arent|stopped) working\b|\b(?:doesnt|does not|dont|wont|no longer) (?:work|compile|build|start|load)s?\b(?! (?:on (?:the|this|that)|for me|the|a|it)\b)/,
  ],
};

/** Asks that are turned down or put off: "no need to review it", "I'll debug it myself". */
export const DECLINED =
  /\b(?:dont|do not|no need (?:to|for)|without|never|skip|ill|i will|i can|easier to|easy to|ready (?:to|for))(?: (?:need|have|want|bother|to|a|an|the|any))* (?:code )?(?:debug|review|audit|troubleshoot|diagnos|fix|reconsider|rethink|double)\w*/g;

/** Failures that are imagined, wished for or ruled out: "if the tests fail", "write a failing test". */
export const SUPPOSED = [
  /\b(?:if(?! you (?:can|could))|unless|in case|whenever|so that|so it|until|should(?:nt)?|must|would|might|prevents?|avoids?|make sure|ensure|instead of|rather than|without|never)\b(?:(?! but )[^.,;:?!\n]){0,80}/g,
  /\b(?:when (?!i |we |you )(?:[\w-]+ ){0,3}?|(?:on|after|with) (?:a )?|make (?:[\w-]+ ){1,3}(?=fail\b))(?:fail|crash)\w*/g,
  /(?<!\b(?:the|my|our|a) )\b(?:write|add|create|retry|rerun|list|show|count|report|track|handle|log) (?:[\w-]+ ){0,5}?(?:fail|crash|flaky)\w*/g,
  /\b(?:no|zero|0|no longer|not|doesnt|dont) (?:more |tests? |are |is )*(?:fail|crash|broken|errors?\b)\w*/g,
];
