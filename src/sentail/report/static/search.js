"use strict";
// Reads words as the lexicon does, so that "delay" finds "delayed" and "fee" does not find "coffee".
// search.py makes the index.

const TOKEN = /[\p{L}\p{M}\p{N}\u200c\u200d]+\*?|\p{Extended_Pictographic}/gu;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
const KEY_MASK = (1n << 62n) - 1n;
const KEY_MULTIPLIER = 0x1e3779b97f4a7c15n;
const SHORTEST_STEM = 3;

class Reader {
  constructor(index) {
    this.index = index;
    this.known = new Map();
  }

  fold(word) {
    const letters = Array.from(word, (letter) => this.index.folds[letter] ?? letter.toLowerCase());
    return letters.join("").replace(/\p{Cf}/gu, "").replace(/(\p{L})\1{3,}/gu, "$1$1$1");
  }

  /** The low half of a folded word's key, as text/keys.py makes it. */
  keyOf(word) {
    let key = BigInt(this.index.emptyKey);
    for (const letter of word) {
      key = ((key ^ BigInt(letter.codePointAt(0))) * KEY_MULTIPLIER) & KEY_MASK;
      key ^= key >> 29n;
    }
    return Number(key & 0xffffffffn);
  }

  /** The numbers of a folded word's lemmas, one for each language that has it. */
  lemmasOf(word) {
    if (!this.lemmas) {
      this.lemmas = new Map();
      const bytes = Uint8Array.from(atob(this.index.words), (byte) => byte.charCodeAt(0));
      let lemma = 0;
      for (const key of new Uint32Array(bytes.buffer)) {
        if (key) this.lemmas.set(key, [...(this.lemmas.get(key) ?? []), lemma]);
        else lemma += 1;
      }
    }
    return this.lemmas.get(this.keyOf(word));
  }

  /** The lemmas of the longest known stem, for a spelling that no text on the page has. */
  lemmasOfStem(word) {
    const stems = [];
    for (const prefix of ["", ...this.index.prefixes].map((affix) => this.fold(affix))) {
      for (const suffix of ["", ...this.index.suffixes].map((affix) => this.fold(affix))) {
        const stem = word.slice(prefix.length, word.length - suffix.length);
        if (prefix + stem + suffix === word && stem.length >= SHORTEST_STEM) stems.push(stem);
      }
    }
    return stems.sort((a, b) => b.length - a.length).map((stem) => this.lemmasOf(stem)).find(Boolean);
  }

  /** A text's folded words, and their lemmas. */
  read(text) {
    return new Set(
      (text.match(TOKEN) ?? []).flatMap((token) => {
        if (!this.known.has(token)) {
          const word = this.fold(token.replace("*", ""));
          this.known.set(token, [word, ...(this.lemmasOf(word) ?? [])]);
        }
        return this.known.get(token);
      }),
    );
  }

  /** A function that tells whether what `read` gave holds every word of a query. */
  matcher(query) {
    const tests = (query.match(TOKEN) ?? []).map((token) => {
      const word = this.fold(token.replace("*", ""));
      const inAny = (holds) => (read) => [...read].some((own) => own.length && holds(own));
      if (UNSPACED.test(word)) return inAny((own) => own.includes(word));
      if (token.endsWith("*")) return inAny((own) => own.startsWith(word));
      const readings = [word, ...(this.lemmasOf(word) ?? this.lemmasOfStem(word) ?? [])];
      return (read) => readings.some((reading) => read.has(reading));
    });
    return (read) => tests.every((test) => test(read));
  }
}
