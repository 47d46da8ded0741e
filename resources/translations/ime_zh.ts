<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
  <context>
    <name>ime</name>
    <message>
      <source>&amp;Assistant</source>
      <translation>助手(&amp;A)</translation>
    </message>
    <message>
      <source>&amp;Close</source>
      <translation>关闭(&amp;C)</translation>
    </message>
    <message>
      <source>&amp;Copy</source>
      <translation>复制(&amp;C)</translation>
    </message>
    <message>
      <source>&amp;Edit</source>
      <translation>编辑(&amp;E)</translation>
    </message>
    <message>
      <source>&amp;Explain the prediction</source>
      <translation>解释预测(&amp;E)</translation>
    </message>
    <message>
      <source>&amp;File</source>
      <translation>文件(&amp;F)</translation>
    </message>
    <message>
      <source>&amp;Got it</source>
      <translation>知道了(&amp;G)</translation>
    </message>
    <message>
      <source>&amp;New</source>
      <translation>新建(&amp;N)</translation>
    </message>
    <message>
      <source>&amp;Open…</source>
      <translation>打开(&amp;O)…</translation>
    </message>
    <message>
      <source>&amp;Paste</source>
      <translation>粘贴(&amp;P)</translation>
    </message>
    <message>
      <source>&amp;Redo</source>
      <translation>重做(&amp;R)</translation>
    </message>
    <message>
      <source>&amp;Restore</source>
      <translation>恢复(&amp;R)</translation>
    </message>
    <message>
      <source>&amp;Save</source>
      <translation>保存(&amp;S)</translation>
    </message>
    <message>
      <source>&amp;Undo</source>
      <translation>撤销(&amp;U)</translation>
    </message>
    <message>
      <source>&amp;View</source>
      <translation>视图(&amp;V)</translation>
    </message>
    <message>
      <source>A font is missing. On Debian, install {}.</source>
      <translation>缺少字体。在 Debian 上请安装 {}。</translation>
    </message>
    <message>
      <source>Add</source>
      <translation>添加</translation>
    </message>
    <message>
      <source>Always</source>
      <translation>总是</translation>
    </message>
    <message>
      <source>Another program has changed this file. Overwrite its changes?</source>
      <translation>此文件已被其他程序修改。要覆盖那些修改吗？</translation>
    </message>
    <message>
      <source>Attention and leading tokens at each pass</source>
      <translation>每一轮的注意力和最可能的字词</translation>
    </message>
    <message>
      <source>Automatic</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>Candidates</source>
      <translation>候选词</translation>
    </message>
    <message>
      <source>Chinese</source>
      <translation>中文</translation>
    </message>
    <message>
      <source>Close</source>
      <translation>关闭</translation>
    </message>
    <message>
      <source>Close the popup</source>
      <translation>关闭候选框</translation>
    </message>
    <message>
      <source>Convert Latin letters</source>
      <translation>转换拉丁字母</translation>
    </message>
    <message>
      <source>Copy</source>
      <translation>复制</translation>
    </message>
    <message>
      <source>Cu&amp;t</source>
      <translation>剪切(&amp;T)</translation>
    </message>
    <message>
      <source>Device</source>
      <translation>计算设备</translation>
    </message>
    <message>
      <source>Done.</source>
      <translation>完成。</translation>
    </message>
    <message>
      <source>Editor</source>
      <translation>编辑器</translation>
    </message>
    <message>
      <source>English</source>
      <translation>英文</translation>
    </message>
    <message>
      <source>Erase everything that ime has learned from you?</source>
      <translation>要清除 ime 向你学到的全部内容吗？</translation>
    </message>
    <message>
      <source>Erase everything…</source>
      <translation>全部清除…</translation>
    </message>
    <message>
      <source>Explanation</source>
      <translation>解释</translation>
    </message>
    <message>
      <source>Export…</source>
      <translation>导出…</translation>
    </message>
    <message>
      <source>Font size</source>
      <translation>字号</translation>
    </message>
    <message>
      <source>Forget</source>
      <translation>忘记</translation>
    </message>
    <message>
      <source>Forget the candidate</source>
      <translation>忘记此候选词</translation>
    </message>
    <message>
      <source>Fuzzy pinyin</source>
      <translation>模糊音</translation>
    </message>
    <message>
      <source>General</source>
      <translation>常规</translation>
    </message>
    <message>
      <source>Hindi</source>
      <translation>印地语</translation>
    </message>
    <message>
      <source>Import…</source>
      <translation>导入…</translation>
    </message>
    <message>
      <source>Interface language</source>
      <translation>界面语言</translation>
    </message>
    <message>
      <source>Keys</source>
      <translation>按键</translation>
    </message>
    <message>
      <source>Keys saved so far: {}</source>
      <translation>已节省的按键数：{}</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>语言</translation>
    </message>
    <message>
      <source>Learn from files…</source>
      <translation>从文件学习…</translation>
    </message>
    <message>
      <source>Learned words</source>
      <translation>已学习的词</translation>
    </message>
    <message>
      <source>Let the profile follow the script I type</source>
      <translation>根据所输入的文字自动切换方案</translation>
    </message>
    <message>
      <source>Loading the model…</source>
      <translation>正在加载模型…</translation>
    </message>
    <message>
      <source>Model folder</source>
      <translation>模型文件夹</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>名称</translation>
    </message>
    <message>
      <source>Names, with commas between</source>
      <translation>应用名称，以逗号分隔</translation>
    </message>
    <message>
      <source>Never in these applications</source>
      <translation>在这些应用中禁用</translation>
    </message>
    <message>
      <source>Never in {}</source>
      <translation>在 {} 中禁用</translation>
    </message>
    <message>
      <source>New profile</source>
      <translation>新方案</translation>
    </message>
    <message>
      <source>Next candidate</source>
      <translation>下一个候选词</translation>
    </message>
    <message>
      <source>Next page</source>
      <translation>下一页</translation>
    </message>
    <message>
      <source>No predictions in terminals</source>
      <translation>终端中不提供联想</translation>
    </message>
    <message>
      <source>No readable text box has the focus</source>
      <translation>焦点不在可读取的文本框中</translation>
    </message>
    <message>
      <source>Off in other applications, by your settings</source>
      <translation>已按你的设置在其他应用中关闭</translation>
    </message>
    <message>
      <source>Off in password fields and password managers</source>
      <translation>在密码框和密码管理器中已关闭</translation>
    </message>
    <message>
      <source>Only when sure</source>
      <translation>仅在很有把握时</translation>
    </message>
    <message>
      <source>Open</source>
      <translation>打开</translation>
    </message>
    <message>
      <source>Other applications cannot be watched here. See ime doctor</source>
      <translation>无法读取其他应用，请运行 ime doctor</translation>
    </message>
    <message>
      <source>Other text was left unsaved when ime last stopped.</source>
      <translation>ime 上次退出时还有其他文字未保存。</translation>
    </message>
    <message>
      <source>Pass {}</source>
      <translation>第 {} 轮</translation>
    </message>
    <message>
      <source>Pause</source>
      <translation>暂停</translation>
    </message>
    <message>
      <source>Paused</source>
      <translation>已暂停</translation>
    </message>
    <message>
      <source>Previous candidate</source>
      <translation>上一个候选词</translation>
    </message>
    <message>
      <source>Previous page</source>
      <translation>上一页</translation>
    </message>
    <message>
      <source>Private</source>
      <translation>隐私模式</translation>
    </message>
    <message>
      <source>Private mode: learn nothing</source>
      <translation>隐私模式：不学习任何内容</translation>
    </message>
    <message>
      <source>Profiles</source>
      <translation>输入方案</translation>
    </message>
    <message>
      <source>Progress</source>
      <translation>进度</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>退出</translation>
    </message>
    <message>
      <source>Recursive association</source>
      <translation>递归联想</translation>
    </message>
    <message>
      <source>Related Hindi words</source>
      <translation>印地语相关词</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Save &amp;as…</source>
      <translation>另存为(&amp;A)…</translation>
    </message>
    <message>
      <source>Save as</source>
      <translation>另存为</translation>
    </message>
    <message>
      <source>Save the changes to this text?</source>
      <translation>要保存对文本的修改吗？</translation>
    </message>
    <message>
      <source>Script</source>
      <translation>字形</translation>
    </message>
    <message>
      <source>Search</source>
      <translation>搜索</translation>
    </message>
    <message>
      <source>Select &amp;all</source>
      <translation>全选(&amp;A)</translation>
    </message>
    <message>
      <source>Settings</source>
      <translation>设置</translation>
    </message>
    <message>
      <source>Show the popup</source>
      <translation>显示候选框</translation>
    </message>
    <message>
      <source>Simplified</source>
      <translation>简体</translation>
    </message>
    <message>
      <source>Space</source>
      <translation>空格</translation>
    </message>
    <message>
      <source>Start at login</source>
      <translation>登录时启动</translation>
    </message>
    <message>
      <source>Suggest in other applications</source>
      <translation>在其他应用中提供联想</translation>
    </message>
    <message>
      <source>Switch profile</source>
      <translation>切换方案</translation>
    </message>
    <message>
      <source>Take the candidate</source>
      <translation>选用候选词</translation>
    </message>
    <message>
      <source>Tang poetry</source>
      <translation>唐诗</translation>
    </message>
    <message>
      <source>Text</source>
      <translation>正文</translation>
    </message>
    <message>
      <source>The built-in model</source>
      <translation>内置模型</translation>
    </message>
    <message>
      <source>The pick was not inserted, because the text could not be checked.</source>
      <translation>无法核对光标处的文字，所选候选词未插入。</translation>
    </message>
    <message>
      <source>This text was left unsaved when ime last stopped.</source>
      <translation>这是 ime 上次退出时未保存的文字。</translation>
    </message>
    <message>
      <source>Traditional</source>
      <translation>繁体</translation>
    </message>
    <message>
      <source>Type pinyin or romanised Hindi, and press Space. Tap Shift for English.</source>
      <translation>输入拼音或罗马字印地语后按空格。轻按 Shift 切换英文。</translation>
    </message>
    <message>
      <source>Unsaved text was recovered. Open the editor to see it.</source>
      <translation>已找回未保存的文字，请打开编辑器查看。</translation>
    </message>
    <message>
      <source>Untitled</source>
      <translation>未命名</translation>
    </message>
    <message>
      <source>Uses</source>
      <translation>使用次数</translation>
    </message>
    <message>
      <source>Watch the clipboard</source>
      <translation>监视剪贴板</translation>
    </message>
    <message>
      <source>When likely</source>
      <translation>较有可能时</translation>
    </message>
    <message>
      <source>Word</source>
      <translation>词</translation>
    </message>
    <message>
      <source>Zoom &amp;in</source>
      <translation>放大(&amp;I)</translation>
    </message>
    <message>
      <source>Zoom &amp;out</source>
      <translation>缩小(&amp;O)</translation>
    </message>
    <message>
      <source>{} switches between Chinese and Hindi, and {} pauses.</source>
      <translation>{} 在中文和印地语之间切换，{} 暂停。</translation>
    </message>
    <message>
      <source>{} takes a prediction, Alt and a digit any other, and {} closes the list.</source>
      <translation>{} 选用联想词，Alt 加数字选用其他候选词，{} 关闭候选框。</translation>
    </message>
    <message>
      <source>{}: {} new paragraphs</source>
      <translation>{}：新学习了 {} 段</translation>
    </message>
    <message>
      <source>{}: {} new words</source>
      <translation>{}：新学习了 {} 个词</translation>
    </message>
    <message>
      <source>List the candidates vertically</source>
      <translation>竖排候选词</translation>
    </message>
    <message>
      <source>Keys that page in pinyin</source>
      <translation>拼音翻页键</translation>
    </message>
    <message>
      <source>Full pinyin</source>
      <translation>全拼</translation>
    </message>
    <message>
      <source>Microsoft</source>
      <translation>微软双拼</translation>
    </message>
    <message>
      <source>Sogou</source>
      <translation>搜狗双拼</translation>
    </message>
    <message>
      <source>Xiaohe</source>
      <translation>小鹤双拼</translation>
    </message>
    <message>
      <source>Ziranma</source>
      <translation>自然码</translation>
    </message>
    <message>
      <source>Shuangpin</source>
      <translation>双拼</translation>
    </message>
    <message>
      <source>Correct slips of the finger</source>
      <translation>纠正误按</translation>
    </message>
    <message>
      <source>Devanagari digits</source>
      <translation>天城文数字</translation>
    </message>
    <message>
      <source>Full width</source>
      <translation>全角</translation>
    </message>
    <message>
      <source>Half width</source>
      <translation>半角</translation>
    </message>
    <message>
      <source>Punctuation</source>
      <translation>标点</translation>
    </message>
    <message>
      <source>My phrases</source>
      <translation>自定义短语</translation>
    </message>
    <message>
      <source>Add a word…</source>
      <translation>添加词语…</translation>
    </message>
    <message>
      <source>Shortcut</source>
      <translation>缩写</translation>
    </message>
    <message>
      <source>Word or phrase</source>
      <translation>词语或短语</translation>
    </message>
    <message>
      <source>Shortcut, or the pinyin of an unusual word</source>
      <translation>缩写，或特殊读音的拼音</translation>
    </message>
    <message>
      <source>You can also edit {}.</source>
      <translation>也可以直接编辑 {}。</translation>
    </message>
  </context>
</TS>
