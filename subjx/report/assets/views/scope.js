// The heading, and the filters that hold in every view: group, question, dates and staff.

const MAX_SUGGESTIONS = 100;
const [picker, suggestions] = [byId("group"), byId("suggestions")];

function drawScope() {
  const { since, until } = period();
  const span = timeSpan();
  const inScope = postsInScope();
  const threadCount = distinct(inScope.map((post) => posts.thread[post])).filter(
    (thread) => thread !== null,
  ).length;
  const parts = [
    forum.file && quoted(forum.file),
    chosenGroup() !== null && quoted(groupName(chosenGroup())),
    chosenQuestion() !== null && quoted(clipped(forum.questions[chosenQuestion()], 100)),
    say.posts(inScope.length),
    threadCount > 0 && say.threads(threadCount),
    span &&
      inScope.length > 0 &&
      `${daysBetween(since ?? span.first, until ?? span.last + 1)} (${forum.zone})`,
  ];
  fill(
    byId("subtitle"),
    parts.filter(Boolean).map((part) => element("span", {}, part)),
  );

  byId("group-name").textContent = groupHeading();
  picker.placeholder = say.allGroups(forum.groups.length);
  picker.value = chosenGroup() === null ? "" : groupName(chosenGroup());
  setOptions(byId("question"), [["", say.all], ...forum.questions.entries()], state.question);
  for (const field of [byId("from"), byId("to")]) {
    // Writing to a date field would restart a year that is half typed.
    if (field.value !== (state[field.id] ?? "")) field.value = state[field.id] ?? "";
    if (span) [field.min, field.max] = [forum.since ?? span.first, span.last].map(isoDay);
  }
  byId("staff").checked = Boolean(state.staff);
  const offered = {
    group: forum.groups.length > 1,
    question: forum.questions.length,
    from: span,
    to: span,
    staff: posts.staff.includes(1),
  };
  for (const name of SCOPE) byId(name).closest(".field").hidden = !offered[name];
  byId("week").hidden = !span || span.last - (forum.since ?? span.first) < 7 * DAY;
  if (span)
    byId("week").href = addressOf({
      ...state,
      from: isoDay(span.last - 6 * DAY),
      to: isoDay(span.last),
    });
  byId("reset").hidden = !SCOPE.some((name) => name !== "staff" && state[name]);
  byId("reset").href = addressOf({ ...state, group: null, question: null, from: null, to: null });
}

function setScope(filters) {
  unfolded.open = null;
  setFilters(filters);
}

/** Groups in the order of the reader's alphabet, which for Chinese is that of pinyin. */
const groupsInOrder = cached(
  () => {
    const { compare: inOrder } = new Intl.Collator("zh", { numeric: true });
    const sizes = grouped(allPosts, groupsOf);
    const rows = [...sizes].map(([group, list]) => ({
      group,
      name: groupName(group),
      size: list.length,
    }));
    return rows.sort((a, b) => inOrder(a.name, b.name));
  },
  () => say.language,
);

function suggest(query) {
  const search = searchFor(query);
  const matching = groupsInOrder().filter(({ name }) => !search || search.finds(name));
  // The shortest name that holds the words is the likeliest to be meant.
  const found = search ? sortedBy(matching, ({ name }) => [name.length]) : matching;
  const option = ({ group, name, size }) =>
    element(
      "li",
      { role: "option", id: `option-${group}`, "data-group": group },
      quoted(name),
      element("span.note", {}, figure(size)),
    );
  const rest = found.length - MAX_SUGGESTIONS;
  fill(
    suggestions,
    !search && option({ group: "", name: say.all, size: allPosts.length }),
    found.slice(0, MAX_SUGGESTIONS).map(option),
    (rest > 0 || !found.length) &&
      element(
        "li.note",
        { role: "presentation" },
        found.length ? say.typeForMore(rest) : say.nothing,
      ),
  );
  showSuggestions(true);
  highlight(suggestions.querySelector("[role=option]"));
}

function showSuggestions(isShown) {
  suggestions.hidden = !isShown;
  picker.ariaExpanded = isShown;
}

const highlighted = () => suggestions.querySelector("[aria-selected]");

function highlight(option) {
  if (option?.role !== "option") return;
  highlighted()?.removeAttribute("aria-selected");
  option.ariaSelected = true;
  picker.setAttribute("aria-activedescendant", option.id);
  option.scrollIntoView({ block: "nearest" });
}

function pick(option) {
  if (!option) return;
  showSuggestions(false);
  setScope({ group: option.dataset.group });
  picker.select();
}

function listenForScope() {
  for (const name of ["question", "from", "to"]) {
    byId(name).addEventListener("change", ({ target }) => setScope({ [name]: target.value }));
  }
  byId("staff").addEventListener("change", ({ target }) =>
    setScope({ staff: target.checked ? 1 : null }),
  );

  picker.addEventListener("click", () => {
    if (!suggestions.hidden) return;
    picker.select();
    suggest("");
  });
  picker.addEventListener("input", () => suggest(picker.value));
  picker.addEventListener("blur", () => {
    showSuggestions(false);
    if (!picker.value && chosenGroup() !== null) setScope({ group: null });
    else picker.value = chosenGroup() === null ? "" : groupName(chosenGroup());
  });
  picker.addEventListener("keydown", (event) => {
    const action = {
      ArrowDown: () =>
        suggestions.hidden ? suggest("") : highlight(highlighted()?.nextElementSibling),
      ArrowUp: () => highlight(highlighted()?.previousElementSibling),
      Enter: () => suggestions.hidden || pick(highlighted()),
      Escape: () => showSuggestions(false),
    }[event.key];
    if (!action || event.isComposing) return;
    event.preventDefault();
    action();
  });
  // The field must keep the focus, or the list would close before the click.
  suggestions.addEventListener("mousedown", (event) => event.preventDefault());
  suggestions.addEventListener("click", ({ target }) => pick(target.closest("[role=option]")));
}
