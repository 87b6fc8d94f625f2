//! How each type of constraint appears in a book: its drawing, and its words in each language.

use super::canvas::Ink;
use super::line_style::LineStyle;
use super::marks::End;
use crate::variant::Type;

pub const PLAIN: [End; 2] = [End::Plain; 2];

/// The name of a rule, and its sentence. `{}` stands for the rule's number.
type NameAndSentence = (&'static str, &'static str);

pub struct Appearance {
    pub shape: MarkShape,
    pub english: NameAndSentence,
    pub chinese: NameAndSentence,
}

/// The ways of drawing that [`placement`](super::placement) knows.
#[derive(PartialEq)]
pub enum MarkShape {
    Line(LineStyle, [End; 2]),
    PillArrow,
    Diagonal,
    Dot(Ink),
    NameBetween,
    Chevron,
    CornerCircle,
    NumberOutside,
    Cage,
    Sum,
    Choice,
    ExtraRegion,
    Letters,
    Table,
    /// The rule holds everywhere, so only words state it.
    Nothing,
}

impl Appearance {
    #[rustfmt::skip]
    pub fn of(kind: Type) -> Self {
        use {End::*, LineStyle::*, MarkShape::*};
        let (shape, english, chinese) = match kind {
            Type::Given => (Choice,
                ("pencil mark", "A cell with small digits in its middle holds one of them."),
                ("候选数", "中间标有小数字的格子只能填其中之一。")),
            Type::Diagonal => (Diagonal,
                ("diagonal", "No digit repeats on the marked diagonal."),
                ("对角线", "标出的对角线上数字不重复。")),
            Type::AllDifferent => (ExtraRegion,
                ("extra region", "No digit repeats in a grey area."),
                ("额外区域", "每片灰色区域内的数字不重复。")),
            Type::Cage => (Cage,
                ("killer", "The digits in a dashed cage differ, and add up to its number if it has one."),
                ("杀手", "虚线框内数字不重复；框上如有数，即为框内数字之和。")),
            Type::Sum => (Sum,
                ("sum", "The digits in a solid cage add up to its number, and may repeat."),
                ("和数", "实线框上的数是框内数字之和，数字可以重复。")),
            Type::Thermo => (Line(Broad, [Bulb, Plain]),
                ("thermo", "Digits rise along a thermometer, starting at its bulb."),
                ("温度计", "从起点的圆球开始，数字沿温度计递增。")),
            Type::Arrow => (Line(Fine, [Circle, Head]),
                ("arrow", "The digits along an arrow add up to the one in the circle at its start."),
                ("箭头", "箭头上的数字之和等于起点圆圈中的数字。")),
            Type::PillArrow => (PillArrow,
                ("arrow", "The digits along an arrow add up to the number in the pill at its start, read rightwards or down."),
                ("箭头", "箭头上的数字之和等于起点长圆框中的多位数，从左到右或从上到下读。")),
            Type::DoubleArrow => (Line(Fine, [Target; 2]),
                ("double arrow", "The digits between the two circles add up to the sum of those in them."),
                ("双箭头", "两个圆圈之间的数字之和等于两个圆圈中的数字之和。")),
            Type::WhiteDot => (Dot(Ink::WHITE),
                ("kropki", "A plain white dot joins digits that differ by 1."),
                ("黑白点", "不带数的白点两侧数字相差 1。")),
            Type::BlackDot => (Dot(Ink::BLACK),
                ("kropki", "A plain black dot joins a digit and its double."),
                ("黑白点", "不带数的黑点两侧，一个数字是另一个的两倍。")),
            Type::X => (NameBetween,
                ("XV", "An X joins digits that add up to 10."),
                ("XV", "X 两侧的数字之和为 10。")),
            Type::V => (NameBetween,
                ("XV", "A V joins digits that add up to 5."),
                ("XV", "V 两侧的数字之和为 5。")),
            Type::GreaterThan => (Chevron,
                ("greater-than", "A sign between two digits points to the smaller."),
                ("不等号", "不等号的尖端指向较小的数字。")),
            Type::AntiConsecutive => (Nothing,
                ("non-consecutive", "Cells that share a side never differ by 1."),
                ("不连续", "共边的两格数字之差不为 1。")),
            Type::StrictKropki => (Nothing,
                ("kropki", "Neighbours without a plain dot never differ by 1, and neither is double the other."),
                ("黑白点", "相邻两格之间若没有不带数的点，则数字既不相差 1，也不成两倍。")),
            Type::StrictXv => (Nothing,
                ("XV", "Neighbours without an X or a V add up to neither 5 nor 10."),
                ("XV", "没有 X 或 V 的相邻两格，数字之和既不是 5 也不是 10。")),
            Type::Whisper => (Line(Dark, PLAIN),
                ("whisper", "Each digit on this line differs from the next by at least {}."),
                ("耳语线", "此线上前后相连的数字至少相差 {}。")),
            Type::Renban => (Line(Hollow, PLAIN),
                ("renban", "This line holds consecutive digits, each once, in any order."),
                ("连番线", "此线上是一组不重复的连续数字，顺序不限。")),
            Type::Palindrome => (Line(Dashed, PLAIN),
                ("palindrome", "This line reads the same from both ends."),
                ("回文线", "此线上的数字从两端读起相同。")),
            Type::Between => (Line(Slim, [Circle; 2]),
                ("between", "The digits on this line lie strictly between those in the circles at its ends."),
                ("区间线", "此线上的数字严格介于两端圆圈中的数字之间。")),
            Type::Lockout => (Line(Slim, [Diamond; 2]),
                ("lockout", "The diamonds at the ends of this line differ by at least {}. Each other digit on it is above both or below both."),
                ("区间外线", "此线两端菱形中的数字至少相差 {}，其余数字比两端都大或都小。")),
            Type::RegionSumLine => (Line(Dotted, PLAIN),
                ("region sum", "Thick borders cut this line into pieces with equal sums."),
                ("等和线", "粗线把此线分成几段，各段数字之和相等。")),
            Type::Zipper => (Line(Rungs, PLAIN),
                ("zipper", "Digits equally far from the middle of this line have the same sum. A middle cell holds that sum."),
                ("拉链线", "与此线中点等距的每两个数字之和相等；正中如有一格，其数字就是这个和。")),
            Type::Modular => (Line(Beaded, PLAIN),
                ("modular", "Digits fewer than {} steps apart on this line have different remainders when divided by {}."),
                ("余数线", "此线上相距少于 {} 步的数字除以 {} 的余数不同。")),
            Type::Entropic => (Line(Banded, PLAIN),
                ("entropic", "Digits one or two steps apart on this line are from different groups: 1-3, 4-6 and 7-9."),
                ("熵线", "此线上相距一步或两步的数字分属 1-3、4-6、7-9 中不同的组。")),
            Type::Quad => (CornerCircle,
                ("quadruple", "The digits in a circle on a corner all appear in the four cells around it."),
                ("四格提示", "交点圆圈中的数字都出现在周围四格中。")),
            Type::Sandwich => (NumberOutside,
                ("sandwich", "A plain number outside is the sum of the digits between 1 and {} in its row or column."),
                ("三明治", "盘外不带标记的数是该行或该列中夹在 1 和 {} 之间的数字之和。")),
            Type::LittleKiller => (NumberOutside,
                ("little killer", "A number with an arrow is the sum of the diagonal that it points along. Digits may repeat."),
                ("小杀手", "带箭头的数是所指斜线上的数字之和，数字可以重复。")),
            Type::XSum => (NumberOutside,
                ("X-sum", "A circled number outside is the sum of the first X digits from that side, where X is the first of them."),
                ("X和", "盘外圆圈中的数是从该侧起前 X 个数字之和，X 是其中第一个数字。")),
            Type::Skyscraper => (NumberOutside,
                ("skyscraper", "A boxed number outside counts the digits, from that side, that exceed all before them."),
                ("摩天楼", "盘外方框中的数是从该侧看去，比前面所有数字都大的数字个数。")),
            Type::SameValues => (Letters,
                ("clone", "Cells with the same small letter hold the same digit."),
                ("克隆", "标有相同小写字母的格子数字相同。")),
            Type::Pair | Type::PairX => (Table,
                ("pairs", "Only some digits may stand together on this line."),
                ("数对", "此线上只允许特定的数对。")),
        };
        Self { shape, english, chinese }
    }
}
