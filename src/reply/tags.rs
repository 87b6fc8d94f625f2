//! The tags that mark a reply's reasoning and its answer.

use super::Extract;

pub const REASONING: [&str; 5] = ["think", "thinking", "thought", "reasoning", "scratchpad"];

/// How other models start and end their reasoning.
const MARKERS: [[&str; 2]; 4] = [
    ["[THINK]", "[/THINK]"],
    ["◁think▷", "◁/think▷"],
    ["<|begin_of_thought|>", "<|end_of_thought|>"],
    ["<|channel|>analysis", "<|channel|>final"],
];

/// A reply without its reasoning and its tags.
#[derive(Default)]
pub struct TaggedReply {
    pub text: String,
    answers: Vec<Section>,
}

struct Section {
    name: String,
    start: usize,
    /// A reply may be cut off, or stopped, before it closes its tag.
    end: Option<usize>,
}

impl TaggedReply {
    pub fn new(reply: &str) -> Self {
        let as_tags = |text: String, [start, end]: [&str; 2]| {
            text.replace(start, "<think>").replace(end, "</think>")
        };
        let reply = MARKERS.into_iter().fold(reply.to_owned(), as_tags);
        let (mut tagged, mut pieces) = (Self::default(), reply.split('<'));
        // The reasoning tags that are open, with their places.
        let mut reasoning: Vec<(String, usize)> = Vec::new();
        tagged.text.extend(pieces.next());
        for piece in pieces {
            let Some((name, closes, after)) = tag(piece) else {
                let after_comment = piece.strip_prefix("!--").and_then(|it| it.split_once("-->"));
                tagged.text.extend(after_comment.map_or(["<", piece], |it| [" ", it.1]));
                continue;
            };
            let (here, is_mentioned) = (tagged.text.len(), is_only_mentioned(&tagged.text, after));
            let open = reasoning.iter().position(|it| it.0 == name);
            match (&*name, closes) {
                (_, false) if is_mentioned => {}
                // The tag that opens it may have stood in the prompt.
                (name, true) if REASONING.contains(&name) => {
                    let closed = reasoning.split_off(open.unwrap_or(0));
                    tagged.cut(closed.first().map_or(0, |it| it.1));
                }
                (_, false) if REASONING.contains(&&*name) => {
                    reasoning.extend(open.is_none().then_some((name, here)));
                }
                ("answer" | "final_answer" | "solution", false) => {
                    tagged.answers.push(Section { name, start: here, end: None });
                }
                (name, true) => tagged.close(name, is_mentioned),
                _ => {}
            }
            let ends_line = ["/tr", "br", "/p>", "/li"].iter().any(|it| piece.starts_with(it));
            tagged.text.extend([if ends_line { "\n" } else { " " }, after]);
        }
        // Reasoning that never ends was cut off, unless the reply ends by closing an answer.
        let end = tagged.answers.last().and_then(|it| it.end);
        let is_answered =
            |start| end.is_some_and(|it| it > start && tagged.text[it..].trim().is_empty());
        if let Some(start) = reasoning.first().map(|it| it.1).filter(|&start| !is_answered(start)) {
            tagged.cut(start);
        }
        tagged
    }

    /// Ends the last answer, if it has this name. Prose may name both tags with nothing between
    /// them.
    fn close(&mut self, name: &str, is_mentioned: bool) {
        let Some(own) = self.answers.last_mut().filter(|it| it.name == name && it.end.is_none())
        else {
            return;
        };
        own.end = Some(self.text.len());
        if is_mentioned && !self.text[own.start..].contains(char::is_alphanumeric) {
            self.answers.pop();
        }
    }

    fn cut(&mut self, length: usize) {
        self.text.truncate(length);
        while self.answers.pop_if(|it| it.start >= length).is_some() {}
        self.answers.last_mut().map(|it| it.end.take_if(|end| *end > length));
    }

    /// The part that counts.
    pub fn answer(&self, extract: Extract) -> Option<&str> {
        let last = |ending| self.answers.iter().rfind(|it| it.name.ends_with(ending));
        let inside = |it: &Section| &self.text[it.start..it.end.unwrap_or(self.text.len())];
        if extract == Extract::Tags {
            return self.answers.iter().rfind(|it| it.name == "answer").map(inside);
        }
        Some(match last("answer").or_else(|| last("solution")) {
            // Prose may name the tags, as in "within <answer></answer>", and answer after that.
            Some(it) if inside(it).trim().is_empty() => &self.text[it.start..],
            Some(it) => inside(it),
            None => &self.text[last_box(&self.text).unwrap_or(0)..],
        })
    }
}

/// Whether prose speaks of a tag, as in "the <answer> tags", with this text `before` and `after`
/// it.
fn is_only_mentioned(before: &str, after: &str) -> bool {
    let next =
        after.strip_prefix(' ').and_then(|it| it.split(|it: char| !it.is_alphabetic()).next());
    let is_noun = next.is_some_and(|it| ["tag", "tags", "block", "part", "section"].contains(&it));
    is_noun && before.ends_with([' ', '.']) || before.ends_with('`') && after.starts_with('`')
}

/// Where the last `\boxed{}` starts that holds more than one cell.
fn last_box(text: &str) -> Option<usize> {
    let is_cell = |at: usize| text[at..].bytes().take(10).any(|it| it == b'}');
    text.rmatch_indices("\\boxed{").map(|it| it.0).find(|&at| !is_cell(at))
}

/// The name of the tag that the text after a `<` starts with, whether it closes, and what follows.
fn tag(piece: &str) -> Option<(String, bool, &str)> {
    let (inside, after) = piece.split_once('>').filter(|it| !it.0.contains('\n'))?;
    let mut words = inside.trim_matches(['/', '|']).split(' ');
    let name = words.next().filter(|it| it.starts_with(char::is_alphabetic))?;
    let is_tag = name.len() < 16 && (inside.contains('=') || words.all(str::is_empty));
    is_tag.then(|| (name.to_lowercase(), inside.starts_with('/'), after))
}
