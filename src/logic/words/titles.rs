//! The names by which players know the techniques.

use super::Words;
use crate::grid::HouseKind;
use crate::logic::{Deduction, Reason, Technique};

impl Words {
    pub fn title(self, deduction: &Deduction) -> String {
        let name = self.technique(deduction.technique);
        let (name, number) = match deduction.reason {
            Reason::UniqueLoop { cells, escape, .. } if cells.len() == 4 => {
                (self.pick("Unique rectangle", "唯一矩形"), escape.number())
            }
            Reason::UniqueLoop { escape, .. } | Reason::Grave { escape, .. } => {
                (name, escape.number())
            }
            Reason::HiddenSingle(house) if house.kind() == HouseKind::Box => {
                return self.pick(name, "宫排除").to_owned();
            }
            Reason::HiddenSingle(_) => return self.pick(name, "行列排除").to_owned(),
            _ => return name.to_owned(),
        };
        say!(self, "{name}, type {number}", "{name} {number} 型")
    }

    pub(super) fn technique(self, technique: Technique) -> &'static str {
        let (english, chinese) = match technique {
            Technique::LastCell => ("Last cell", "唯一空格"),
            Technique::NakedSingle => ("Naked single", "唯一余数"),
            Technique::HiddenSingle => ("Hidden single", "排除法"),
            Technique::DirectPointing => ("Direct pointing", "宫区块直接出数"),
            Technique::DirectClaiming => ("Direct claiming", "行列区块直接出数"),
            Technique::Pointing => ("Pointing", "宫区块"),
            Technique::Claiming => ("Claiming", "行列区块"),
            Technique::NakedPair => ("Naked pair", "显性数对"),
            Technique::BlockPair => ("Block pair", "宫内显性数对"),
            Technique::DirectHiddenPair => ("Direct hidden pair", "隐性数对直接出数"),
            Technique::HiddenPair => ("Hidden pair", "隐性数对"),
            Technique::NakedTriple => ("Naked triple", "显性三数组"),
            Technique::DirectHiddenTriple => ("Direct hidden triple", "隐性三数组直接出数"),
            Technique::HiddenTriple => ("Hidden triple", "隐性三数组"),
            Technique::XWing => ("X-Wing", "二链列"),
            Technique::Skyscraper => ("Skyscraper", "摩天楼"),
            Technique::TwoStringKite => ("2-String Kite", "双线风筝"),
            Technique::Swordfish => ("Swordfish", "三链列"),
            Technique::XyWing => ("XY-Wing", "XY 翼"),
            Technique::XyzWing => ("XYZ-Wing", "XYZ 翼"),
            Technique::WWing => ("W-Wing", "W 翼"),
            Technique::FinnedXWing => ("Finned X-Wing", "带鳍二链列"),
            Technique::EmptyRectangle => ("Empty rectangle", "空矩形"),
            Technique::SimpleColouring => ("Simple colouring", "单数染色"),
            Technique::HiddenRectangle => ("Hidden rectangle", "隐性唯一矩形"),
            Technique::FinnedSwordfish => ("Finned Swordfish", "带鳍三链列"),
            Technique::FinnedJellyfish => ("Finned Jellyfish", "带鳍四链列"),
            Technique::SueDeCoq => ("Sue de Coq", "融合待定数组"),
            Technique::AlsXz => ("ALS-XZ", "待定数组 XZ 法则"),
            Technique::UniqueLoop => ("Unique loop", "唯一环"),
            Technique::NakedQuad => ("Naked quad", "显性四数组"),
            Technique::HiddenQuad => ("Hidden quad", "隐性四数组"),
            Technique::Jellyfish => ("Jellyfish", "四链列"),
            Technique::BivalueUniversalGrave => ("Bivalue universal grave", "全双值坟墓"),
            Technique::XyChain => ("XY-Chain", "XY 链"),
            Technique::AlignedPairExclusion => ("Aligned pair exclusion", "对齐数对排除"),
            Technique::XCycle => ("X-cycle", "X 环"),
            Technique::YCycle => ("Y-cycle", "Y 环"),
            Technique::ForcingXChain => ("Forcing X-chain", "同数强制链"),
            Technique::MixedCycle => ("Mixed cycle", "混合环"),
            Technique::ForcingChain => ("Forcing chain", "强制链"),
            Technique::AlignedTripleExclusion => ("Aligned triple exclusion", "对齐三数组排除"),
            Technique::Nishio => ("Nishio", "西尾法"),
            Technique::CellForcingChain => ("Cell forcing chains", "单元格强制链"),
            Technique::RegionForcingChain => ("Region forcing chains", "区域强制链"),
            Technique::DynamicChain => ("Dynamic forcing chains", "动态强制链"),
            Technique::DynamicChainPlus => {
                ("Dynamic forcing chains with patterns", "增强动态强制链")
            }
            Technique::NestedChain => ("Nested forcing chains", "嵌套强制链"),
        };
        self.pick(english, chinese)
    }
}
