// A sentence's card: what it praises, criticises, asks for and needs. All of it can be corrected.

function card(sentence, { closes = false } = {}) {
  const verdict = verdictOf(sentence);
  const id = `card-${sentence}`;
  function change(fields, focusOn) {
    correct(sentence, fields);
    touched.add(sentence);
    redraw(focusOn);
  }
  const row = (name, ...children) =>
    element(
      "div.row",
      { role: "group", "aria-label": say.card[name] },
      element("span.note", {}, say.card[name]),
      element("div.fields", {}, children),
    );
  const toggle = (name, isOn, click, text) =>
    button(`button.toggle.${name}`, { id: `${id}-${name}`, "aria-pressed": isOn, click }, text);
  const needToggle = (need) => {
    const needs = NEEDS.filter((other) => verdict.needs.includes(other) !== (other === need));
    return toggle(need, verdict.needs.includes(need), () => change({ needs }), say.needs[need]);
  };
  const labelToggle = (choice) => {
    const { label, polarity } = asCorrection({ ...verdict, label: choice });
    return toggle(
      choice,
      verdict.label === choice,
      () => change({ label, polarity }),
      say.labels[choice],
    );
  };
  return element(
    "div.card",
    { id, tabindex: -1, lang: say.language },
    row("remarks", remarkEditor(sentence, change)),
    row("needs", NEEDS.map(needToggle)),
    row("label", JUDGED_LABELS.map(labelToggle), evidence(sentence)),
    cardActions(sentence, change, closes),
  );
}

function remarkEditor(sentence, change) {
  const verdict = verdictOf(sentence);
  const { remarks } = asCorrection(verdict);
  const id = `card-${sentence}`;
  function line({ theme, kind, target, words, probability }, at) {
    const edit = (name) => (value) =>
      change({ remarks: remarks.with(at, { ...remarks[at], [name]: value }) });
    const remove = () => change({ remarks: remarks.toSpliced(at, 1) }, `${id}-add-complaint`);
    const isModels = !corrected.get(sentence)?.correction.remarks && probability < 1;
    return element(
      `div.remark.${kind}`,
      {},
      chooser(
        `${id}-kind-${at}`,
        say.card.kind,
        KINDS.map((name) => [name, `${MARKS[name]} ${say.verbs[name]}`]),
        kind,
        edit("kind"),
      ),
      chooser(
        `${id}-theme-${at}`,
        say.card.theme,
        THEMES.map((name) => [name, themeName(name)]),
        theme,
        edit("theme"),
      ),
      element(
        "span.said",
        {},
        target &&
          element(
            "span.target",
            {},
            element("span.note", {}, say.card.target),
            quoted(clipped(target, 40)),
          ),
        words &&
          element(
            "span.by",
            {},
            element("span.note", {}, say.card.words),
            quoted(clipped(words, 60)),
          ),
        isModels && element("span.note", {}, say.card.sure(percent(probability))),
      ),
      button("button.link.remove", { id: `${id}-remove-${at}`, click: remove }, say.card.remove),
    );
  }
  function adder(kind) {
    function add() {
      const added = { theme: OVERALL, kind, target: null, words: selectedWords(sentence) || null };
      change({ remarks: [...remarks, added] }, `${id}-theme-${remarks.length}`);
    }
    return button(
      `button.add.${kind}`,
      { id: `${id}-add-${kind}`, title: say.card.addHelp, click: add },
      `+ ${say.kinds[kind]}`,
    );
  }
  return [verdict.remarks.map(line), KINDS.map(adder)];
}

/** What is behind the model's label, and any field of the record that has no place of its own. */
function evidence(sentence) {
  const [probability, cues] = [sentences.probability[sentence], sentences.cues[sentence]];
  const intensity = say.intensities[forum.intensities[sentences.intensity[sentence]]];
  const others = Object.entries(otherFields).filter(([, values]) => values[sentence]);
  return element(
    "p.evidence.note",
    {},
    probability !== null && element("span", {}, say.card.opinion(percent(probability, 1000))),
    intensity && element("span", {}, `${say.intensity}${say.colon}${intensity}`),
    cues &&
      element(
        "span",
        {},
        say.card.cues,
        say.colon,
        cues.split("\n").map((cue) => element("span.cue", {}, quoted(clipped(cue, 40)))),
      ),
    others.map(([name, values]) =>
      element("span", {}, name, say.colon, quoted(clipped(values[sentence], 200))),
    ),
  );
}

function cardActions(sentence, change, closes) {
  const id = `card-${sentence}`;
  const correction = corrected.get(sentence)?.correction;
  const isComplete = correction?.label && correction.needs && correction.remarks;
  const confirm = () => change(asCorrection(verdictOf(sentence)));
  function takeBack() {
    undo([correction]);
    touched.add(sentence);
    redraw(`${id}-confirm`);
  }
  const model = modelVerdict(sentence);
  const modelSaid = [
    ...model.remarks.map(({ kind, theme }) => `${say.verbs[kind]} ${themeName(theme)}`),
    ...model.needs.map((need) => say.needs[need]),
    say.labels[model.label],
  ];
  return element(
    "div.actions",
    {},
    button(
      "button.toggle.confirm",
      { id: `${id}-confirm`, "aria-pressed": Boolean(isComplete), click: confirm },
      `✓ ${say.card.confirm}`,
    ),
    correction && button("button.link.undo", { id: `${id}-undo`, click: takeBack }, say.undo),
    correction &&
      element(
        "span.note.yours",
        {},
        yourMark(sentence),
        isChanged(sentence) && ` · ${say.card.modelSaid}${say.colon}${modelSaid.join(" · ")}`,
      ),
    closes &&
      button(
        "button.link.close",
        { id: `${id}-close`, click: () => toggleCard(sentence) },
        say.close,
      ),
  );
}

/** Sentences corrected in this view. Review keeps them listed, so that a slip can be undone. */
const touched = new Set();
