import{ma as o,na as r,oa as m,pa as p}from"./start.js";import"./main.js";export{o as fits,p as mount,m as spansOf,r as underlay};
