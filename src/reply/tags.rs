//! The tags that mark a reply's reasoning and its answer.

use super::Extract;

const REASONING: [&str; 5] = ["think", "thinking", "thought", "reasoning", "scratchpad"];

/// A reply without its reasoning and its tags.
#[derive(Default)]
pub struct Tagged {
    pub text: String,
    answers: Vec<Section>,
}

struct Section {
    name: String,
    start: usize,
    /// A reply may be cut off, or stopped, before it closes its tag.
    end: Option<usize>,
}

impl Tagged {
    pub fn new(reply: &str) -> Self {
        let (mut tagged, mut reasoning, mut pieces) = (Self::default(), None, reply.split('<'));
        tagged.text.extend(pieces.next());
        for piece in pieces {
            let Some((name, closes, after)) = tag(piece) else {
                tagged.text.extend(["<", piece]);
                continue;
            };
            let here = tagged.text.len();
            match (&*name, closes) {
                // The tag that opens it may have stood in the prompt.
                (name, true) if REASONING.contains(&name) => {
                    tagged.cut(reasoning.take().unwrap_or(0));
                }
                (name, false) if REASONING.contains(&name) => reasoning = reasoning.or(Some(here)),
                ("answer" | "final_answer" | "solution", false) => {
                    tagged.answers.push(Section { name, start: here, end: None });
                }
                (name, true) => {
                    let own = tagged.answers.last_mut().filter(|it| it.name == name);
                    own.map(|it| it.end.get_or_insert(here));
                }
                _ => {}
            }
            let ends_line = ["/tr", "br", "/p>", "/li"].iter().any(|it| piece.starts_with(it));
            tagged.text.extend([if ends_line { "\n" } else { " " }, after]);
        }
        // Reasoning that never ends was cut off, unless the model has closed an answer since.
        let is_answered = |start| tagged.answers.last().is_some_and(|it| it.end > Some(start));
        if let Some(start) = reasoning.filter(|&start| !is_answered(start)) {
            tagged.cut(start);
        }
        tagged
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
