use super::Wording;
use crate::print::pair_rule::{PairRule, Simple};
use crate::print::topic::{PairScope, Topic};
use crate::variant::{Rule, Type};

pub const WORDING: Wording = Wording {
    title: "数独",
    puzzles: "题目",
    answers: "答案",
    rules: "规则",
    puzzle: "题目",
    answer: "答案",
    colon: "：",
    numbered: "第 {} 题",
    counted: ["共 {} 题"; 2],
    levels: ["简单", "中等", "困难", "专家", "极难"],
    numbered_level: "难度 {}",
    variant: "变型",
    undrawn: "未画出：{}。",
    rule,
};

fn rule(topic: &Topic) -> (&'static str, String) {
    let houses = |size, houses| format!("{houses}填入 1 至 {size}，各一次。");
    let (name, sentence) = match *topic {
        Topic::Boxes(size) => return ("数独", houses(size, "每行、每列和每宫")),
        Topic::Latin(size) => return ("拉丁方", houses(size, "每行和每列")),
        Topic::Regions(size) => return ("锯齿", houses(size, "每行、每列和每个粗线区域")),
        Topic::Symbols(ref all) => return ("数字", format!("从 1 起依次写作 {all}。")),
        Topic::Of(kind, number) => {
            let (name, sentence) = constraint(kind);
            return (name, sentence.replace("{}", &number.to_string()));
        }
        Topic::Pairs(scope, ref relation, ref label) => return pairs(scope, relation, label),
        Topic::Named(Rule::Diagonal) => ("对角线", "每条对角线上的数字不重复。"),
        Topic::Named(Rule::Windoku) => ("窗口", "每个灰色窗口内的数字不重复。"),
        Topic::Named(Rule::Disjoint) => ("同位", "各宫中位置相同的格子数字不同。"),
        Topic::Named(Rule::AntiKnight) => ("无马", "相隔一个马步的两格数字不同。"),
        Topic::Named(Rule::AntiKing) => ("无缘", "斜向相邻的两格数字不同。"),
        Topic::Even => ("奇偶", "灰色方块内是偶数。"),
        Topic::Odd => ("奇偶", "灰色圆形内是奇数。"),
        Topic::GreyCells => ("额外区域", "所有灰色格中的数字不重复。"),
        Topic::Group => ("额外区域", "每个虚线框或列出的每组格子内数字不重复。"),
        Topic::Difference => ("黑白点", "白点中的数是两侧数字之差。"),
        Topic::Ratio => ("黑白点", "黑点中的数是两侧数字之比。"),
        Topic::Total => ("和数", "两格之间方框中的数是两格数字之和。"),
        Topic::Equation => ("和数", "等式中的每个格子代表其中的数字。"),
        Topic::SameSets => ("克隆", "用等号相连的各组含有相同的数字，顺序不限。"),
        Topic::CellNames => ("格子", "r2c3 指第 2 行第 3 列。"),
    };
    (name, sentence.into())
}

#[rustfmt::skip]
fn constraint(kind: Type) -> (&'static str, &'static str) {
    match kind {
        Type::Given => ("候选数", "中间标有小数字的格子只能填其中之一。"),
        Type::Diagonal => ("对角线", "标出的对角线上数字不重复。"),
        Type::AllDifferent => ("额外区域", "每片灰色区域内的数字不重复。"),
        Type::Cage => ("杀手", "虚线框内数字不重复；框上如有数，即为框内数字之和。"),
        Type::Sum => ("和数", "实线框上的数是框内数字之和，数字可以重复。"),
        Type::Thermo => ("温度计", "从起点的圆球开始，数字沿温度计递增。"),
        Type::Arrow => ("箭头", "箭头上的数字之和等于起点圆圈中的数字。"),
        Type::PillArrow => ("箭头", "箭头上的数字之和等于起点长圆框中的多位数，从左到右或从上到下读。"),
        Type::DoubleArrow => ("双箭头", "两个圆圈之间的数字之和等于两个圆圈中的数字之和。"),
        Type::WhiteDot => ("黑白点", "不带数的白点两侧数字相差 1。"),
        Type::BlackDot => ("黑白点", "不带数的黑点两侧，一个数字是另一个的两倍。"),
        Type::X => ("XV", "X 两侧的数字之和为 10。"),
        Type::V => ("XV", "V 两侧的数字之和为 5。"),
        Type::GreaterThan => ("不等号", "不等号的尖端指向较小的数字。"),
        Type::AntiConsecutive => ("不连续", "共边的两格数字之差不为 1。"),
        Type::StrictKropki => ("黑白点", "相邻两格之间若没有不带数的点，则数字既不相差 1，也不成两倍。"),
        Type::StrictXv => ("XV", "没有 X 或 V 的相邻两格，数字之和既不是 5 也不是 10。"),
        Type::Whisper => ("耳语线", "此线上前后相连的数字至少相差 {}。"),
        Type::Renban => ("连番线", "此线上是一组不重复的连续数字，顺序不限。"),
        Type::Palindrome => ("回文线", "此线上的数字从两端读起相同。"),
        Type::Between => ("区间线", "此线上的数字严格介于两端圆圈中的数字之间。"),
        Type::Lockout => ("区间外线", "此线两端菱形中的数字至少相差 {}，其余数字比两端都大或都小。"),
        Type::RegionSumLine => ("等和线", "粗线把此线分成几段，各段数字之和相等。"),
        Type::Zipper => ("拉链线", "与此线中点等距的每两个数字之和相等；正中如有一格，其数字就是这个和。"),
        Type::Modular => ("余数线", "此线上相距少于 {} 步的数字除以 {} 的余数不同。"),
        Type::Entropic => ("熵线", "此线上相距一步或两步的数字分属 1-3、4-6、7-9 中不同的组。"),
        Type::Quad => ("四格提示", "交点圆圈中的数字都出现在周围四格中。"),
        Type::Sandwich => ("三明治", "盘外不带标记的数是该行或该列中夹在 1 和 {} 之间的数字之和。"),
        Type::LittleKiller => ("小杀手", "带箭头的数是所指斜线上的数字之和，数字可以重复。"),
        Type::XSum => ("X和", "盘外圆圈中的数是从该侧起前 X 个数字之和，X 是其中第一个数字。"),
        Type::Skyscraper => ("摩天楼", "盘外方框中的数是从该侧看去，比前面所有数字都大的数字个数。"),
        Type::SameValues => ("克隆", "标有相同小写字母的格子数字相同。"),
        Type::Pair | Type::PairX => ("数对", "此线上只允许特定的数对。"),
    }
}

fn pairs(scope: PairScope, relation: &PairRule, label: &str) -> (&'static str, String) {
    let name = match (scope, relation) {
        (PairScope::StepsFromBulb, PairRule::IsNot(Simple::Falling)) => "慢温度计",
        (PairScope::WholeLine, PairRule::Is(Simple::DifferenceFrom(2))) => "反连番线",
        (PairScope::Undotted, _) => "黑白点",
        _ => "数对",
    };
    let subject = match scope {
        PairScope::Steps => "此线上前后相连的两个数字",
        PairScope::StepsFromBulb => "从起点的圆球开始，此线上前后相连的两个数字",
        PairScope::WholeLine => "此线上任意两个数字",
        PairScope::Undotted => "没有点的相邻两格数字",
    };
    let predicate = match relation {
        PairRule::Is(simple) => format!("必须{}", verb(*simple)),
        PairRule::IsNot(simple) => format!("不能{}", verb(*simple)),
        PairRule::Listed(list) => format!("必须是某个数字和列在它后面的数字之一（{list}）"),
    };
    let label = if label.is_empty() { String::new() } else { format!("“{label}”。") };
    (name, format!("{label}{subject}{predicate}。"))
}

fn verb(relation: Simple) -> String {
    match relation {
        Simple::Equal => "相等".into(),
        Simple::Rising => "递增".into(),
        Simple::Falling => "递减".into(),
        Simple::SameParity => "同奇或同偶".into(),
        Simple::Difference(by) => format!("相差 {by}"),
        Simple::Ratio(by) => format!("成 {by} 倍关系"),
        Simple::Total(total) => format!("相加得 {total}"),
        Simple::DifferenceFrom(least) => format!("相差 {least} 或更多"),
        Simple::TotalFrom(least) => format!("相加得 {least} 或更多"),
    }
}
