// Ranks passages against a question as companion/app/search/ranking.py does, which explains each step.
// The page supplies the vocabulary and the weights, and a test holds the two to the same order.
const MOST_WORDS = 30;
const MOST_ANSWERS = 20;
const LEADING = 3;
const SHORTLIST = 50;
const SHORT_TEXT = 200;
const FEW_ASKED = 3;
const SHORTEST_PART = 4;
const LONGEST_COMPOUND = 40;
const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const split = (stems) => stems.split(" ").filter(Boolean);
const spaced = (phrase) => ` ${phrase} `;
const worth = (phrases, value) => phrases.map((phrase) => [phrase, value]);
const remembered = (make, known = new Map()) => (word) => known.get(word) ?? known.set(word, make(word)).get(word);

function grammarOf({ fillers, forms, endings, spellings, parts }) {
  const [ignored, irregular, pieces] = [new Set(split(fillers)), new Map(Object.entries(forms)), new Set(split(parts))];
  const rules = endings.map(([pattern, ending]) => [new RegExp(pattern), `$1${ending}`]);
  const stem = remembered((word) => rules.reduce((left, rule) => left.replace(...rule), irregular.get(word) ?? word));
  const parted = remembered((word) => {
    const mayPart = pieces.size && word.length <= LONGEST_COMPOUND && !ignored.has(word) && !irregular.has(word);
    for (let at = word.length - SHORTEST_PART; mayPart && at >= SHORTEST_PART; at--) {
      const [head, tail] = [word.slice(0, at), word.slice(at)];
      if (pieces.has(stem(head)) && pieces.has(stem(parted(tail)[0]))) return [head, ...parted(tail)];
    }
    return [word];
  });
  function words(text) {
    const lower = text.replace(/([a-z] )I\b(?! [a-z]|['’])/g, (_, before) => `${before}1`).normalize("NFKD").toLowerCase();
    const plain = spellings.reduce((left, [old, spelt]) => left.replace(new RegExp(old, "g"), spelt), lower.replace(/[\u0300-\u036f]/g, ""));
    return (plain.replace(/['’]/g, "").match(/[\p{L}\p{N}]+/gu) ?? []).flatMap(parted);
  }
  return { fillers: ignored, stem, words, stems: (text) => spaced(words(text).map(stem).join(" ")) };
}

function synonymsIn(item) {
  const [alike, others = []] = item.split(":").map((side) => side.split(","));
  return alike.map((phrase) => [phrase, [...alike.filter((each) => each !== phrase), ...others]]);
}

function slipsOf(word) {
  if (word.length < 4 || word.length > 30) return [];
  return [...word].flatMap((_, before) => {
    const [head, tail] = [word.slice(0, before + 1), word.slice(before + 1)];
    const swapped = head + tail.slice(1, 2) + tail.slice(0, 1) + tail.slice(2);
    const wrong = word.length > 4 ? ["", ...LETTERS].map((letter) => head + letter + tail.slice(1)) : [];
    return [swapped, ...LETTERS.map((letter) => head + letter + tail), ...wrong];
  });
}

function entryOf(passage, place, grammar, own) {
  const parts = (text, marks, { stems }) => (text ?? "").split(marks).map(stems).filter((each) => each.trim());
  const [title, text] = [own.stems(passage.title), own.stems(passage.text)];
  const labels = grammar.stems([passage.topic, passage.labels, passage.called].join(" "));
  const [asked, names] = [parts(passage.asked, /[?？]/, own), parts(passage.called, /[,，、]/, grammar)];
  const [headings, whole] = [[title, ...asked], [title, text, labels, ...asked].join("")];
  return { passage, place, title, asked, text, labels, names, headings, whole };
}

function byWord(items, stemsOf) {
  const having = new Map();
  for (const item of items) {
    for (const word of new Set(split(stemsOf(item)))) (having.get(word) ?? having.set(word, []).get(word)).push(item);
  }
  return having;
}

// Gives a function from a question to its passages, the best first.
export function ranker(passages, vocabulary) {
  const { weights } = vocabulary;
  const grammar = grammarOf(vocabulary);
  const english = vocabulary.english ? grammarOf(vocabulary.english) : grammar;
  const { fillers, stem, words } = grammar;
  const stemsOf = (word) => [stem(word), english.stem(word)];
  const synonyms = new Map(vocabulary.synonyms.split(";").flatMap(synonymsIn));
  const fillerStems = new Set([...fillers].flatMap(stemsOf));
  const entries = passages.map((passage, place) => entryOf(passage, place, grammar, passage.lang ? english : grammar));
  const general = entries.filter(({ passage }) => ["basic", "general"].includes(passage.kind));
  const having = byWord(entries, ({ whole }) => whole);
  const headings = byWord(entries.flatMap((entry) => entry.headings), (heading) => heading);
  const headed = byWord(entries, (entry) => entry.headings.join(""));
  const known = new Set([...having.keys(), ...[...synonyms.keys()].filter((phrase) => !phrase.includes(" "))]);
  const ordinary = new Set([...byWord(general, ({ whole }) => whole).keys(), ...fillerStems, ...synonyms.keys()]);

  const dweltOn = (word) => (headed.has(word) ? Math.log((headings.get(word).length + 1) / (headed.get(word).length + 1)) : 0);
  const importance = (count, spellings) => Math.log(1 + entries.length / count) + weights.subject * Math.max(...spellings.map(dweltOn));

  function termOf(word, isLast) {
    let guesses = [];
    if (!stemsOf(word).some((each) => known.has(each))) {
      if (isLast && word.length >= 3) guesses = [...known].filter((each) => each.startsWith(word));
      if (!guesses.length) guesses = slipsOf(word).map(stem).filter((each) => known.has(each));
    }
    const alike = [...stemsOf(word), ...guesses].flatMap((each) => synonyms.get(each) ?? []);
    return new Map([...worth(alike, weights.synonym), ...worth(stemsOf(word), 1), ...worth(guesses, weights.guess)]);
  }

  function termsOf(typed) {
    const onlyFillers = typed.every((word) => fillers.has(word));
    const terms = [];
    for (let rest = typed, size; rest.length; rest = rest.slice(size)) {
      const run = (length) => rest.slice(0, length).map(stem).join(" ");
      size = [4, 3, 2].find((length) => length <= rest.length && synonyms.has(run(length))) ?? 1;
      if (size > 1) {
        const parts = rest.slice(0, size).filter((word) => !fillers.has(word)).map(stem);
        terms.push(new Map([...worth(parts, weights.part), ...worth(synonyms.get(run(size)), weights.synonym), [run(size), 1]]));
      } else if (onlyFillers || !fillers.has(rest[0])) terms.push(termOf(rest[0], rest.length === 1));
    }
    return terms;
  }

  function strength(entry, phrase) {
    const asked = (entry.asked.filter((each) => each.includes(phrase)).length * FEW_ASKED) / Math.max(entry.asked.length, FEW_ASKED);
    const mentions =
      weights.title * entry.title.includes(phrase) +
      weights.asked * Math.sqrt(asked) +
      weights.labels * entry.labels.includes(phrase) +
      (entry.text.split(phrase).length - 1) * Math.min(1, SHORT_TEXT / entry.text.length);
    return mentions / (mentions + weights.half);
  }

  function matchesOf(term) {
    const matches = new Map();
    for (const [phrase, value] of term) {
      for (const entry of having.get(split(phrase)[0]) ?? []) {
        if (entry.whole.includes(spaced(phrase))) matches.set(entry, [...(matches.get(entry) ?? []), [spaced(phrase), value]]);
      }
    }
    return matches;
  }

  function havingAny(terms) {
    const matched = terms.map((term) => [matchesOf(term), [...term.keys()]]).filter(([matches]) => matches.size);
    const importances = matched.map(([matches, spellings]) => importance(matches.size, spellings));
    const found = new Map();
    matched.forEach(([matches], at) => {
      const share = importances[at] / sum(importances);
      for (const [entry, had] of matches) {
        const each = found.get(entry) ?? found.set(entry, { entry, terms: [], score: 0 }).get(entry);
        each.terms.push([had, share]);
        each.score += share * Math.max(...had.map(([phrase, value]) => value * strength(entry, phrase)));
      }
    });
    return [...found.values()];
  }

  function closeness({ entry, terms }, heading) {
    const near = [heading, entry.title, ...entry.names].join("");
    const valueOf = ([phrase, value]) => value * (near.includes(phrase) ? 1 : weights.elsewhere);
    const covered = sum(terms.map(([had, share]) => share * Math.max(...had.map(valueOf))));
    const used = terms.flatMap(([had]) => had.flatMap(([phrase]) => (heading.includes(phrase) ? split(phrase) : [])));
    const own = [...new Set(split(heading))].filter((word) => !fillerStems.has(word));
    const weigh = (some) => sum(some.map((word) => importance(having.get(word).length, [word])));
    const close = weigh(own.filter((word) => used.includes(word))) / (weigh(own) || 1);
    return covered * Math.sqrt(covered) * close;
  }

  return (question) => {
    const typed = words(question).slice(0, MOST_WORDS);
    const [said, terms] = [typed.map(stem), termsOf(typed)];
    const meant = terms.flatMap((term) => [...term.keys()]);
    const telling = meant.filter((phrase) => !ordinary.has(phrase));
    const naming = spaced([said.join(" "), ...(english === grammar ? [] : meant)].join(" , "));
    const isSaid = (name) => naming.includes(name) || split(name).some((word) => telling.includes(word));
    const found = havingAny(terms);
    for (const each of found) {
      const { passage, names } = each.entry;
      each.weight = weights[passage.kind] ?? 1;
      const isNamed = names.some(isSaid);
      each.mayLead = isNamed || passage.kind !== "absent";
      if (isNamed) each.weight *= weights.named;
      else if (names.length || !each.mayLead) each.weight *= weights[`unnamed ${passage.kind}`] ?? 1;
    }
    const total = (each) => each.score * each.weight;
    const bestFirst = (one, other) => total(other) - total(one) || one.entry.place - other.entry.place;
    const shortlist = found.sort(bestFirst).slice(0, SHORTLIST);
    const pairs = said.slice(1).map((word, at) => spaced(`${said[at]} ${word}`));
    for (const each of shortlist) {
      const [closest, ...others] = each.entry.headings.map((heading) => closeness(each, heading)).sort((one, other) => other - one);
      each.score += weights.closest * closest + weights["next closest"] * sum(others.slice(0, 2));
      each.score += weights.text * closeness(each, each.entry.text);
      each.score += (weights.phrasing * pairs.filter((pair) => each.entry.whole.includes(pair)).length) / Math.max(pairs.length, 1);
    }
    const leading = shortlist.sort(bestFirst).filter((each) => each.mayLead).slice(0, LEADING);
    const rest = shortlist.filter((each) => !leading.includes(each) && total(each) >= total(shortlist[0]) * weights.noise);
    return [...leading, ...rest].slice(0, MOST_ANSWERS).map((each) => each.entry.passage);
  };
}
