//! A JSON document of any size. Values that fit the record limit are searched whole, and larger
//! ones are entered.

use super::keys::{Found, Keys};
use crate::input::error::{DEPTH_LIMIT, RECORD_LIMIT};
use crate::input::fault::Flaw;
use crate::input::formats::serial::{LineCounter, SerialFormat, without_split_ending};
use crate::input::outline::Outline;
use crate::input::records::RecordShape;
use crate::input::text::json::{JsonValue, Member, Snag, closer, skip_filler};
use crate::input::text::names::Role;
use crate::input::{ReadError, ReadErrorKind, Records};

pub struct JsonDocument {
    keys: Keys,
    entered: Vec<Container>,
    outline: Option<Outline>,
}

struct Container {
    closer: u8,
    /// Whether it is under a key such as `solutions`.
    ignored: bool,
    holds_records: bool,
    /// The lines and texts of the elements that came before the first record, and were none.
    barren: Vec<(u64, Vec<u8>)>,
}

/// The next thing in the text, and the offset after it.
enum Advance<'a> {
    Leave(usize),
    Enter { key: Option<JsonValue<'a>>, opener: JsonValue<'a> },
    Visit(Member<'a>),
}

impl JsonDocument {
    pub fn new(keys: Keys) -> Self {
        Self { keys, entered: Vec::new(), outline: None }
    }

    /// `is_all` says that no more text can be shown, because of the record limit.
    fn step<'a>(
        &self,
        text: &'a [u8],
        at: usize,
        at_end: bool,
        is_all: bool,
    ) -> Result<Advance<'a>, Snag> {
        let inner = self.entered.last().map(|container| container.closer);
        if inner == Some(text[at]) {
            return Ok(Advance::Leave(at + 1));
        }
        let skip = |at| skip_filler(text, at).map_err(|_| Snag::Unfinished);
        let (mut key, mut at) = (None, at);
        if inner == Some(b'}') {
            let name = JsonValue::read(text, at, self.entered.len())?;
            at = skip(name.end())?;
            if *text.get(at).ok_or(Snag::Unfinished)? != b':' {
                return Err(Snag::Invalid(name.at, "a key has no colon after it"));
            }
            (key, at) = (Some(name), skip(at + 1)?);
        }
        let opener = JsonValue { bytes: text.get(at..=at).ok_or(Snag::Unfinished)?, at };
        // A list of objects is entered at once, so that its records need not wait for its end.
        let lists_objects = opener.is_array() && text.get(skip(at + 1)?) == Some(&b'{');
        let value = if lists_objects {
            Err(Snag::Unfinished)
        } else {
            JsonValue::read(text, at, self.entered.len())
        };
        match value {
            Ok(value) if value.is_scalar() && value.end() == text.len() && !at_end => {
                Err(Snag::Unfinished)
            }
            Ok(value) => Ok(Advance::Visit(Member { key, value })),
            Err(Snag::Unfinished) if lists_objects || is_all && !opener.is_scalar() => {
                if self.entered.len() == DEPTH_LIMIT {
                    Err(Snag::TooDeep)
                } else {
                    Ok(Advance::Enter { key, opener })
                }
            }
            Err(stop) => Err(stop),
        }
    }

    fn ignores(&self, member: Member) -> bool {
        self.is_skipping() || self.keys.role(member) < Role::Unknown
    }

    fn visit(
        &mut self,
        value: JsonValue,
        lines: &mut LineCounter,
        records: &mut Records,
    ) -> Result<(), ReadError> {
        let mut found = Vec::new();
        self.keys.search(value, &mut found);
        if self.outline.is_none()
            && let Some(first) = found.iter().find(|it| it.read().is_ok()).or(found.first())
        {
            let outline = self.outline.insert(self.keys.outline(first)?);
            self.keys.carry(outline);
            records.start(RecordShape::new(outline, &self.keys.options));
        }
        if let Some(list) = self.entered.last_mut().filter(|container| container.closer == b']') {
            match found.first() {
                Some(first) if first.record.at == value.at => {
                    list.holds_records = true;
                    for (line, text) in list.barren.drain(..) {
                        records.push_fault(line, Flaw::Missing, &[]);
                        records.finish(&text);
                    }
                }
                Some(_) => list.barren.clear(),
                None if list.holds_records => found.push(Found::barren(value)),
                None if list.barren.len() < 10_000 => {
                    let text = if self.keys.options.text { value.bytes } else { &[] };
                    list.barren.push((lines.line_at(value.at), text.to_vec()));
                }
                None => {}
            }
        }
        for found in &found {
            self.keys.emit(found, lines.line_at(found.record.at), records);
            records.finish(found.record.bytes);
        }
        Ok(())
    }
}

impl SerialFormat for JsonDocument {
    fn parse(
        &mut self,
        text: &[u8],
        line: u64,
        at_end: bool,
        records: &mut Records,
    ) -> Result<usize, ReadError> {
        let is_full = text.len() >= RECORD_LIMIT;
        let text = without_split_ending(text, at_end);
        let mut lines = LineCounter::new(text, line);
        let invalid =
            |cause| ReadError::new(ReadErrorKind::Damaged, format!("invalid JSON: {cause}"));
        let mut at = 0;
        loop {
            at = skip_filler(text, at)
                .unwrap_or_else(|comment| if at_end { text.len() } else { comment });
            let in_comment = skip_filler(text, at).is_err();
            let step = match text.get(at) {
                None if at_end && self.entered.is_empty() => break,
                Some(_) if !in_comment => self.step(text, at, at_end, is_full && at == 0),
                _ => Err(Snag::Unfinished),
            };
            match step {
                Ok(Advance::Leave(end)) => {
                    self.entered.pop();
                    at = end;
                }
                Ok(Advance::Enter { key, opener }) => {
                    let (closer, ignored) =
                        (closer(opener.bytes[0]), self.ignores(Member { key, value: opener }));
                    self.entered.push(Container {
                        closer,
                        ignored,
                        holds_records: false,
                        barren: Vec::new(),
                    });
                    at = opener.end();
                }
                Ok(Advance::Visit(member)) => {
                    if !self.ignores(member) {
                        self.visit(member.value, &mut lines, records)?;
                    }
                    at = member.value.end();
                }
                Err(Snag::Unfinished) if !at_end => return Ok(at),
                Err(Snag::Unfinished) => {
                    return Err(invalid("it is cut off").at(lines.line_at(text.len())));
                }
                Err(Snag::TooDeep) => return Err(ReadError::too_deep().at(lines.line_at(at))),
                Err(Snag::Invalid(at, cause)) => return Err(invalid(cause).at(lines.line_at(at))),
            }
        }
        self.outline.as_ref().map(|_| text.len()).ok_or_else(|| self.keys.nothing_found())
    }

    fn outline(&self) -> Outline {
        self.outline.clone().unwrap_or_default()
    }

    fn is_skipping(&self) -> bool {
        self.entered.last().is_some_and(|container| container.ignored)
    }
}
