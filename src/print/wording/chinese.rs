use super::Wording;
use crate::print::appearance::Appearance;
use crate::print::pair_rule::{PairRule, Simple};
use crate::print::topic::{PairScope, Topic};
use crate::variant::Rule;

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
            let (name, sentence) = Appearance::of(kind).chinese;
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
