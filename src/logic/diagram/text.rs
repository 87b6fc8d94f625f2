//! A diagram in plain text.

use super::Diagram;
use crate::grid::{Cell, DigitSet};
use crate::logic::Language;

impl Diagram {
    /// The board as lines of text, with a key. A cell of the pattern is `[127]`, one that loses
    /// a candidate `12-7`, a placement `<5>` and a mistake `!5`. Fins, a second side and the digits
    /// that make a hidden single are in round brackets.
    ///
    /// Empty cells show their candidates, or a dot where the digits alone tell the story.
    pub fn text(&self, language: Language) -> String {
        let labels: Vec<_> = Cell::all().map(|cell| self.label(cell)).collect();
        let widths: [usize; 9] = std::array::from_fn(|column| {
            let needed = labels[column..].iter().step_by(9).map(String::len).max();
            needed.unwrap_or(0).max(3)
        });
        let heads: Vec<_> = (1..=9).map(|column| format!("c{column}")).collect();
        let rules = widths.map(|width| "-".repeat(width));
        let rule = line("  ", &rules, &widths, '+').replace(' ', "-").replacen("---", "   ", 1);

        let mut text = line("  ", &heads, &widths, ' ');
        for (row, labels) in labels.chunks(9).enumerate() {
            if row % 3 == 0 {
                text += &rule;
            }
            text += &line(&format!("r{}", row + 1), labels, &widths, '|');
        }
        text + &rule + &self.key(language)
    }

    fn label(&self, cell: Cell) -> String {
        let spell =
            |digits: DigitSet| digits.iter().map(|digit| digit.to_string()).collect::<String>();
        let (removed, mistaken) =
            (self.eliminations.digits_in(cell), self.mistakes.digits_in(cell));
        let mut label = match (self.position.grid().get(cell), self.placement) {
            (Some(digit), _) => spell(DigitSet::from(digit) - mistaken),
            (None, Some(placement)) if placement.cell == cell => {
                return format!("<{}>", placement.digit);
            }
            (None, _) if self.needs_candidates => {
                spell(self.position.candidates(cell) - removed - mistaken)
            }
            (None, _) => String::new(),
        };
        for (sign, digits) in [('-', removed), ('!', mistaken)] {
            if !digits.is_empty() {
                label = format!("{label}{sign}{}", spell(digits));
            }
        }
        match label {
            label if self.role_of(cell).is_some() => format!("({label})"),
            label if self.pattern.cells().contains(cell) => format!("[{label}]"),
            label if label.is_empty() => ".".to_owned(),
            label => label,
        }
    }

    fn key(&self, language: Language) -> String {
        let signed = self.legend().filter(|legend| !legend.sign.is_empty());
        let key: String =
            signed.map(|it| format!("   {} {}", it.sign, it.text(language))).collect();
        if key.is_empty() { key } else { key + "\n" }
    }
}

/// Nine labels, each centred in its width, with `bar` around each three.
fn line(head: &str, labels: &[String], widths: &[usize; 9], bar: char) -> String {
    let mut line = head.to_owned();
    for (column, (label, &width)) in labels.iter().zip(widths).enumerate() {
        if column % 3 == 0 {
            line += &format!(" {bar}");
        }
        line += &format!(" {label:^width$}");
    }
    format!("{line} {bar}").trim_end().to_owned() + "\n"
}
