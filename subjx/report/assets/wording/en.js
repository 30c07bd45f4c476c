// Everything that the page says, in English.

const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const postsInEnglish = (count) => counted(count, isForum ? "post" : "response");

WORDING.en = {
  language: "en",
  otherLanguage: "zh",
  switchLanguage: "中文",
  title: isForum ? "What students say in the forum" : "What students say",
  views: {
    summary: "Summary",
    inbox: "Inbox",
    posts: isForum ? "Posts" : "Responses",
    review: "Review",
  },
  colon: ": ",
  all: "All",
  blank: "(blank)",
  nothing: "None found.",
  more: "Show more",
  listed: (n, whole) => `${figure(n)} of ${figure(whole)} shown`,
  close: "Close",
  undo: "Undo",

  month: (month) => MONTHS[month],
  date: (year, month, day) => `${day} ${MONTHS[month]} ${year}`,
  span: (from, to) => `${from} to ${to}`,
  posts: postsInEnglish,
  threads: (n) => counted(n, "thread"),
  answers: (n) => counted(n, "answer"),
  course: "Course",
  allGroups: (n) => `All ${figure(n)}: type to search`,
  typeForMore: (n) => `${figure(n)} more: type to narrow the list`,
  question: "Question",
  from: "From",
  to: "To",
  lastWeek: "Latest 7 days",
  countStaff: "Count staff posts",
  reset: "Reset",

  kinds: { complaint: "Complaint", request: "Request", praise: "Praise" },
  verbs: { complaint: "Criticises", request: "Asks for", praise: "Praises" },
  headings: { complaint: "Criticised", request: "Asked for", praise: "Praised" },
  needs: { question: "Question", confusion: "Confused", trouble: "Fault" },
  labels: {
    positive: "Positive",
    negative: "Negative",
    neutral: "Mixed or neutral",
    objective: "No opinion",
    skipped: "Not judged: not Chinese",
    unjudged: "Not judged: code or a quotation",
    unanswered: "No answer",
  },
  intensities: { low: "Mild", medium: "Moderate", high: "Strong" },

  inboxTitle: "Needs an answer",
  inboxHelp:
    "Students' posts that need staff and have had no answer from them, the most urgent first.",
  inboxEmpty: "No post is waiting for staff.",
  openInbox: (n) => (n === 1 ? "Open the inbox" : `Open all ${figure(n)} in the inbox`),
  statuses: {
    "no reply": "No reply",
    "classmates only": "Only classmates replied",
    replied: "Has replies",
  },
  waited: (seconds) =>
    `waiting ${seconds < 2 * DAY ? counted(Math.ceil(seconds / 3600), "hour") : counted(Math.floor(seconds / DAY), "day")}`,
  fault: (students, label) => `${figure(students)} students ${label}`,
  someOfFault: (n, label) => `${figure(n)} posts by students who ${label}`,

  outOf: (n, whole) => `${figure(n)} of ${postsInEnglish(whole)}`,
  share: (n, whole, share, low, high) =>
    `${figure(n)} of ${postsInEnglish(whole)}: ${share} (95% interval ${low} to ${high})`,
  change: (isUp, share) => (isUp ? `↑ up from ${share}` : `↓ down from ${share}`),
  contrast: (isAbove, share) => `${isAbove ? "above" : "below"} the others' ${share}`,
  gone: (theme) => `${theme}: none now`,
  meanRating: (mean) => `Mean rating ${mean}.`,
  rating: (rating) => `Rating ${rating}`,
  counting: (n) =>
    `Shares are of ${postsInEnglish(n)}, each of which may praise, criticise and ask. The line on a bar is its 95% interval.`,
  withoutRemarks: (n, share) => `No remark was found in ${figure(n)} (${share}).`,
  unremarked: "No remark",
  leftOut: (reasons) => `Left out: ${reasons.join(", ")}.`,
  reasons: {
    staff: (n) => `${figure(n)} by staff`,
    empty: (n) => `${figure(n)} with no answer in Chinese`,
    copies: (n) => `${figure(n)} repeated by the same author`,
    undated: (n) => `${figure(n)} without a date`,
  },
  compared: (days, n) =>
    `Compared with ${days}: ${n ? "arrows mark the significant changes" : "no change is significant"}.`,
  correctedNote: (n) => `The figures include your corrections to ${counted(n, "sentence")}.`,
  timeline: "Over time",
  perPeriod: (unit) => `${isForum ? "Posts" : "Responses"} per ${unit}`,
  units: {
    day: "day",
    week: "week, from Monday",
    month: "month",
    quarter: "quarter",
    year: "year",
  },
  undated: (n) => `Not shown: ${postsInEnglish(n)} without a date.`,
  worstThreads: "Threads with the most complaints",
  by: (name) => `By ${name.toLowerCase()}`,
  byQuestion: "By question",
  rankBy: "Rank by",
  ranking: (kind) =>
    `${kind} rate, ranked by the lower end of its 95% interval. A tag marks a theme that is significantly commoner than in the rest.`,

  search: "Search",
  searchHelp: 'Words, a title or a "quoted phrase"',
  show: "Show",
  theme: "Theme",
  intensity: "Intensity",
  clear: "Clear filters",
  hint: "Click a sentence to see or correct its verdict.",
  staff: "Staff",
  openThread: "Whole thread",
  onPlatform: "Open on the platform ↗",
  replyTo: (id) => `↳ In reply to ${id}`,
  absent: (n) => `${figure(n)} more were left out when this page was made`,
  noText: "(no text)",
  readOn: "Read more",
  noLongerListed:
    "After your correction this no longer counts here. It goes when you close the card.",

  card: {
    remarks: "Remarks",
    needs: "Needs",
    label: "Tone",
    kind: "Kind",
    theme: "Theme",
    target: "about",
    words: "in the words",
    sure: (share) => `${share} sure`,
    remove: "Remove",
    addHelp: "To say by which words, select them in the sentence first.",
    opinion: (share) => `Chance that it is an opinion rather than a fact: ${share}`,
    cues: "Cues",
    confirm: "All correct",
    modelSaid: "The model said",
  },
  changedByYou: "Corrected by you",
  checkedByYou: "Checked by you",
  reviewTitle: "Doubtful sentences that most affect the findings",
  reviewShows: { all: "All", open: "Not yet checked", done: "Checked by you" },
  doubts: {
    remark: "An unsure remark that counts in the findings.",
    missed: "An opinion in which no remark was found.",
    inbox: "It may or may not need an answer.",
    label: "It may or may not be an opinion.",
  },
  copies: (n) => `Occurs ${figure(n)} times; a correction applies to all.`,
  yourCorrections: "Your corrections",
  reviewHelp:
    "They change every figure at once, and stay in this browser when the page is rebuilt. To keep or share them, download them or save a copy of the page.",
  checked: (n, changed, elsewhere) =>
    `${figure(n)} checked, ${figure(changed)} changed` +
    (elsewhere
      ? `; ${figure(elsewhere)} more, for sentences not in this page, go into the download`
      : ""),
  download: "Download corrections",
  saveCopy: "Save a copy of the page",
  load: "Load corrections…",
  undoAll: "Undo all",
  confirmUndoAll: (n) => `Undo ${counted(n, "correction")}? Files that you have saved keep theirs.`,
  applyHelp: "To use the download in tag, findings, inbox or report, add:",
  trainHelp: "To teach the model:",
  withheld: (n) =>
    `A copy of the page leaves out the ${figure(n)} loaded for other sentences, which may not be masked.`,
  loaded: (name, { here, elsewhere, replaced }) =>
    `Loaded ${name}: ${figure(here)} for this page, ${figure(elsewhere)} for sentences not in it.` +
    (replaced ? ` ${figure(replaced)} replaced an earlier correction.` : ""),
  notLoaded: (name, reason) => `Nothing was loaded from ${name}. ${reason}`,
  notCsv: "Save it as CSV, in UTF-8 or GBK.",
  notCorrections: "It needs a column named text, and one named label, polarity, needs or remarks.",
  noCorrections: "It holds no corrections.",
  tooMany: (n) => `It has more than ${figure(n)} rows.`,
  badCell: (row, word, field) => `Row ${row}: “${word}” is not a ${field}.`,
  oldLabels:
    "This browser also holds labels made in a report of subjx 0.1. If they are for these posts, load that report's page with “Load corrections”.",
  unsaved:
    "This browser cannot store your corrections. Download them under Review before you close or reload the page.",

  notMasked: "Personal details are not masked in this page.",
  method: (version, model) =>
    "A model judged each sentence, and some of its verdicts are wrong. Read the sentences behind " +
    `a figure before you act on it, and do not judge a teacher by this page alone. subjx ${version}, model ${model}.`,
};
